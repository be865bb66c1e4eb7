# With CMAKE_UNITY_BUILD, the sources of each folder are compiled and linted as one file. Most of
# the time goes into library headers, which are then read once for all of them.
function(unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ takes the included sources for headers.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # The first has everyday words as private names, and the second includes Catch2 in another way.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/model/keyword_table.cpp
    ${PROJECT_SOURCE_DIR}/test/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
