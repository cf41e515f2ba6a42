transect_test(accuracy_test SOURCES shared_cases_test.cc
  LINK transect_base transect_test_support PROGRAMS transect transectd)

# The demo, which also runs the benchmarks' scorer. It needs no outside data.
add_test(NAME DemoTest.PrintsASmallError COMMAND python3 -m bench.demo
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(DemoTest.PrintsASmallError PROPERTIES PASS_REGULAR_EXPRESSION "error +0\\.00[0-6]")
