cmake_minimum_required(VERSION 3.22)
project(polmd VERSION 0.1.0 LANGUAGES CXX)

option(POLMD_CUDA "Build the CUDA back end if there is a toolkit" ON)
option(POLMD_MPI "Build the MPI module if there is an MPI library" ON)
option(POLMD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(POLMD_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(POLMD_SANITIZE "Check host code with AddressSanitizer and UBSan" OFF)

include(cmake/unity.cmake)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The back ends are found by relative paths, so the build folder or the installed tree can be moved.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/../lib/polmd)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")
if(POLMD_WARNINGS_AS_ERRORS)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>
                      $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
endif()
if(POLMD_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-D_GLIBCXX_ASSERTIONS;-DPOLMD_SANITIZE>")
  # AddressSanitizer calls dlopen from its own library, which sees an RPATH but not a RUNPATH.
  add_link_options(${sanitizers} LINKER:--disable-new-dtags)
endif()

find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  message(STATUS "Random123 is not installed: downloading its headers, version 1.14.0")
  include(FetchContent)
  FetchContent_Declare(random123 GIT_REPOSITORY https://github.com/DEShawResearch/random123
                                 GIT_TAG 726a093cd9a73f3ec3c8d7a70ff10ed8efec8d13)
  FetchContent_MakeAvailable(random123)
  set(RANDOM123_INCLUDE_DIR ${random123_SOURCE_DIR}/include)
endif()
include_directories(SYSTEM ${RANDOM123_INCLUDE_DIR})

add_subdirectory(kernels)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX /src/cli/)
add_library(polmd STATIC ${library_sources} kernels/device/loader.cpp)
target_include_directories(polmd PUBLIC include src kernels)
target_link_libraries(polmd PUBLIC fmt::fmt Eigen3::Eigen nlohmann_json::nlohmann_json
                                   Threads::Threads ${CMAKE_DL_LIBS})
# The way from the executables to params/ is relative, so that a checkout can be moved.
file(REAL_PATH ${PROJECT_BINARY_DIR} executable_folder)
file(REAL_PATH params params_folder)
cmake_path(RELATIVE_PATH params_folder BASE_DIRECTORY ${executable_folder})
target_compile_definitions(polmd PUBLIC POLMD_VERSION="${PROJECT_VERSION}"
                                        POLMD_PARAMS="${params_folder}")
set_target_properties(polmd PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(polmd PRIVATE -fno-semantic-interposition)
add_dependencies(polmd back_ends)
unite_folders(polmd)

# The same code for other programs, which see include/ and nothing else.
add_library(polmd-library SHARED $<TARGET_OBJECTS:polmd>)
add_library(polmd::polmd ALIAS polmd-library)
set_target_properties(polmd-library PROPERTIES OUTPUT_NAME polmd EXPORT_NAME polmd
  LINKER_LANGUAGE CXX SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(polmd-library PRIVATE polmd)
target_link_options(polmd-library PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/polmd.map)
target_include_directories(polmd-library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:include>)
target_compile_features(polmd-library INTERFACE cxx_std_20)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(engine ${cli_sources})
target_link_libraries(engine PRIVATE polmd CLI11::CLI11)
unite_folders(engine)

# For tools/benchmark.
add_executable(time-library tools/time_library.cpp)
target_link_libraries(time-library PRIVATE polmd::polmd)

include(cmake/install.cmake)

if(POLMD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
