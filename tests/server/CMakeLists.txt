# The parts of the daemon that a black-box test cannot steer. The pool runs scripted jobs;
# its label is not "unit", so that it also runs under ThreadSanitizer.
set(server ${PROJECT_SOURCE_DIR}/server)
file(GLOB pool_sources CONFIGURE_DEPENDS ${server}/pool/*.c)
pkg_check_modules(CMOCKA_FOR_SERVER REQUIRED IMPORTED_TARGET cmocka)

function(server_test name label)
  add_executable(${name} ${name}.c ${ARGN})
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA_FOR_SERVER Threads::Threads)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

server_test(test_machine unit ${server}/machine.c)
server_test(test_pool threads scripted_job.c ${pool_sources})
