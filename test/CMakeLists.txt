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
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

function(register_tests label selection)
  catch_discover_tests(tests TEST_SPEC ${selection} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "skipped.for.want.of")
endfunction()
register_tests(quick "~[slow]")
register_tests(slow "[slow]")
