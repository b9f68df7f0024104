file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# What the program and the tests link: all of core/, internal functions included.
add_library(mazed_core STATIC ${sources})
target_link_libraries(mazed_core PUBLIC m)
# A fused multiply-add rounds differently, so the results would depend on the processor.
target_compile_options(mazed_core PRIVATE -ffp-contract=off)

# libmaze, as installed: the same objects, with only the functions of maze.h to be seen.
add_library(maze SHARED $<TARGET_OBJECTS:mazed_core>)
target_link_libraries(maze PRIVATE m)
set_target_properties(maze PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# Hidden visibility means nothing in an archive, where grid_* or budget_* could clash with a user's own
# names. So the objects are joined into one, whose hidden symbols are then made local.
add_custom_command(
  OUTPUT maze.o
  COMMAND ${CMAKE_LINKER} -r -o maze.o $<TARGET_OBJECTS:mazed_core>
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden maze.o
  DEPENDS mazed_core
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(maze_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/maze.o)
target_link_libraries(maze_static PRIVATE m)
set_target_properties(maze_static PROPERTIES OUTPUT_NAME maze LINKER_LANGUAGE C)
