find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(tests ${test_sources})
target_include_directories(tests PRIVATE .)
target_link_libraries(tests PRIVATE polmd Catch2::Catch2)
# The time goes into the engine, not into the tests' own code, which compiles faster this way.
target_compile_options(tests PRIVATE -O0)
add_dependencies(tests engine)
unite_folders(tests)

function(register_tests label selection)
  catch_discover_tests(tests TEST_SPEC ${selection} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "skipped.for.want.of")
endfunction()
register_tests(quick "~[slow]")
register_tests(slow "[slow]")

# The readers alone, optimized and with the coverage that guides libFuzzer; see tools/fuzz.
if(POLMD_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  list(FILTER library_sources INCLUDE REGEX /src/io/|/src/model/)
  add_executable(fuzz EXCLUDE_FROM_ALL fuzz/readers.cpp support/files.cpp ${library_sources})
  target_include_directories(fuzz PRIVATE . $<TARGET_PROPERTY:polmd,INCLUDE_DIRECTORIES>)
  target_compile_definitions(fuzz PRIVATE $<TARGET_PROPERTY:polmd,COMPILE_DEFINITIONS>)
  target_compile_options(fuzz PRIVATE -O1 -fsanitize=fuzzer)
  target_link_libraries(fuzz PRIVATE fmt::fmt Eigen3::Eigen -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  unite_folders(fuzz)
endif()
