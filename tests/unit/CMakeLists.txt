pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

# Each <layer>/test_*.c is one program.
file(GLOB sources CONFIGURE_DEPENDS */test_*.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support PkgConfig::CMOCKA)
  if(source MATCHES "/api/[^/]*$")
    target_link_libraries(${name} PRIVATE mazed_api Threads::Threads)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endforeach()
# Not "unit", so that they also run under ThreadSanitizer.
set_tests_properties(test_stream test_tasks test_exact_workers PROPERTIES LABELS threads)
