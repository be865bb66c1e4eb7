cmake_minimum_required(VERSION 3.22)
project(simulate LANGUAGES CXX)

find_package(polmd REQUIRED)
add_executable(simulate simulate.cpp)
target_link_libraries(simulate PRIVATE polmd::polmd)
