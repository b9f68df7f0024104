# The first Python that has pytest and jsonschema: the system's packages serve the system's own Python, which
# need not be the first on the PATH.
if(NOT MAZED_PYTHON)
  find_program(path_python python3 NO_CACHE)
  foreach(candidate /usr/bin/python3 ${path_python})
    execute_process(COMMAND ${candidate} -c "import pytest, jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(MAZED_PYTHON ${candidate} CACHE FILEPATH "Python with pytest and jsonschema" FORCE)
      break()
    endif()
  endforeach()
endif()
if(NOT MAZED_PYTHON)
  message(WARNING "The black-box tests will fail: they need a Python 3 with pytest and jsonschema.")
  set(MAZED_PYTHON python3)
endif()

add_library(failing_malloc MODULE failing_malloc.c)

add_executable(mazed_endless endless_search.c $<TARGET_OBJECTS:mazed>)
target_link_libraries(mazed_endless PRIVATE $<TARGET_PROPERTY:mazed,LINK_LIBRARIES>)
target_link_options(mazed_endless PRIVATE LINKER:--wrap=search_run)

# Each test_*.py is one test. They share no port and no file, so they can run at the same time.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  cmake_path(GET file STEM name)
  string(REPLACE test_ blackbox_ name ${name})
  add_test(NAME ${name} COMMAND ${MAZED_PYTHON} -B -m pytest -q -ra -p no:cacheprovider
                                --basetemp ${CMAKE_CURRENT_BINARY_DIR}/${name} ${file})
  set_tests_properties(${name} PROPERTIES LABELS blackbox TIMEOUT 600
                       ENVIRONMENT "MAZED_PROGRAM=$<TARGET_FILE:mazed>")
endforeach()
