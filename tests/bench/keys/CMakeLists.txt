add_executable(bench_keys bench_keys.c)
target_link_libraries(bench_keys PRIVATE mazed_core)

add_executable(bench_shortest bench_shortest.c)
target_link_libraries(bench_shortest PRIVATE mazed_core)
