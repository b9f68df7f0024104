pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(mazed PRIVATE ${sources})
target_link_libraries(mazed PRIVATE PkgConfig::LIBZIP)

file(GLOB program_files CONFIGURE_DEPENDS programs/*)
mazed_embed(program_files ${CMAKE_CURRENT_SOURCE_DIR}/programs ${program_files})

file(GLOB problem_files CONFIGURE_DEPENDS problems/*/*)
mazed_embed(problem_files ${CMAKE_CURRENT_SOURCE_DIR}/problems ${problem_files})

# Never linked: this holds them to the project's warnings, and shows them to the linters.
if(MAZED_TESTS)
  file(GLOB_RECURSE exported CONFIGURE_DEPENDS programs/*.c problems/*.c)
  add_library(exported_programs OBJECT ${exported})
endif()
