file(GLOB files CONFIGURE_DEPENDS *.test.js)
foreach(file ${files})
  cmake_path(GET file STEM name)
  add_test(NAME browser_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${name})
  set_tests_properties(browser_${name} PROPERTIES
    LABELS browser SKIP_RETURN_CODE 77 ENVIRONMENT MAZED=$<TARGET_FILE:mazed>)
endforeach()
