add_executable(bench_polls bench_polls.c)
target_link_libraries(bench_polls PRIVATE test_support)
