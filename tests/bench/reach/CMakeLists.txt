add_executable(draw_shape draw_shape.c)
target_link_libraries(draw_shape PRIVATE test_support)
