file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC mazed_core Threads::Threads)
