include(GoogleTest)

# transect_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...])
function(transect_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# transect_program(NAME SOURCES file... LINK target...): a program in build/bin.
function(transect_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# transect_test(NAME SOURCES file... LINK target... [PROGRAMS program...])
# PROGRAMS are the ones that the test starts, from TRANSECT_BIN_DIR. TRANSECT_SHARED_DIR is the
# optional folder of outside data; a test that needs it skips where it is absent.
function(transect_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;PROGRAMS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE
    TRANSECT_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
    TRANSECT_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  # Optimising the assertions' templates takes longer than running them.
  target_compile_options(${name} PRIVATE -O0 -U_FORTIFY_SOURCE)
  if(arg_PROGRAMS)
    add_dependencies(${name} ${arg_PROGRAMS})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600)
endfunction()
