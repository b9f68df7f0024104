# maze.h here is the released header, never to be edited. The program sees no other.
add_executable(released_library library.c)
target_link_libraries(released_library PRIVATE maze)
add_test(NAME released_library COMMAND released_library)
set_tests_properties(released_library PROPERTIES LABELS unit)

add_test(NAME released_program
         COMMAND ${MAZED_PYTHON} -B -m pytest -q -p no:cacheprovider --basetemp ${CMAKE_CURRENT_BINARY_DIR}/tmp
                 ${CMAKE_CURRENT_SOURCE_DIR}/test_released.py)
set_tests_properties(released_program PROPERTIES LABELS blackbox TIMEOUT 600 ENVIRONMENT
                     "MAZED_PROGRAM=$<TARGET_FILE:mazed>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/blackbox")
