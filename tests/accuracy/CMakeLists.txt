transect_test(accuracy_test SOURCES shared_cases_test.cc
  LINK transect_base transect_test_support PROGRAMS transect transectd)

# The demo, which also runs the benchmarks' scorer. It needs no outside data.
add_test(NAME DemoTest.PrintsASmallError COMMAND python3 -m bench.demo
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(DemoTest.PrintsASmallError PROPERTIES PASS_REGULAR_EXPRESSION "error +0\\.00[0-6]")

# Relative errors of density and pressure under 5%, across a contrast of 100.
add_test(NAME BenchTest.FitsAHundredfoldContrast
  COMMAND python3 -m bench accuracy contrast --seeds 3 --set preset=quick
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(BenchTest.FitsAHundredfoldContrast PROPERTIES
  PASS_REGULAR_EXPRESSION " [0-4]\\.[0-9]+% +[0-4]\\.[0-9]+%")
