# Builds the submissions that export carries: for each problem a textbook solution, and one for each common mistake.
# The exported data must tell them apart; tests/blackbox/test_judge_mistakes.py runs them.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/export/problems/*/submissions/*.c)

# They stand for strangers' programs, and take many millions of steps, so no sanitizer slows them.
add_compile_options(-O2 -fno-sanitize=all)
add_link_options(-fno-sanitize=all)

foreach(source ${sources})
  string(REGEX MATCH "([^/]+)/submissions/([^/]+)\\.c$" matched ${source})
  set(problem ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  add_executable(${problem}_${name} ${source})
  set_target_properties(${problem}_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY
                                                                          ${CMAKE_CURRENT_BINARY_DIR}/${problem})
endforeach()
