pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mazed_api OBJECT ${sources})
target_link_libraries(mazed_api PUBLIC mazed_core PkgConfig::CJSON PkgConfig::PNG)
