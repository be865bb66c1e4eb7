cmake_minimum_required(VERSION 3.22)
project(polmd VERSION 0.1.0 LANGUAGES CXX)

option(POLMD_CUDA "Build the CUDA back end if there is a toolkit" ON)
option(POLMD_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_BUILD_RPATH $ORIGIN)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")

find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Threads REQUIRED)

add_subdirectory(kernels)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX /src/cli/)
add_library(polmd STATIC ${library_sources} kernels/device/loader.cpp)
target_include_directories(polmd PUBLIC include src kernels)
target_link_libraries(polmd PUBLIC fmt::fmt Eigen3::Eigen Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(polmd PUBLIC POLMD_VERSION="${PROJECT_VERSION}"
                                        POLMD_PARAMS="${PROJECT_SOURCE_DIR}/params")
add_dependencies(polmd back_ends)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
if(cli_sources)
  add_executable(engine ${cli_sources})
  target_link_libraries(engine PRIVATE polmd CLI11::CLI11)
endif()

if(POLMD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
