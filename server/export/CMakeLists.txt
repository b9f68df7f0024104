pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(mazed PRIVATE ${sources})
target_link_libraries(mazed PRIVATE PkgConfig::LIBZIP)

# What goes into a package, as text.
file(GLOB templates CONFIGURE_DEPENDS programs/* problems/*.h problems/*/*.* problems/*/submissions/*)
list(APPEND templates ${PROJECT_SOURCE_DIR}/core/proof/checker.c ${PROJECT_SOURCE_DIR}/core/proof/checker.h)
mazed_embed(template_files ${PROJECT_SOURCE_DIR} ${templates})

# Never linked: this holds them to the project's warnings, and shows them to the linters.
if(MAZED_TESTS)
  file(GLOB exported CONFIGURE_DEPENDS programs/*.c problems/*/*.c)
  add_library(exported_programs OBJECT ${exported})
endif()
