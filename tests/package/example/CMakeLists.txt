cmake_minimum_required(VERSION 3.29)
project(Adapt LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # With it, GCC fails on a path that has an accent.

find_package(Shiftlab 0.3 REQUIRED)

add_executable(adapt Adapt.cpp)
target_link_libraries(adapt PRIVATE Shiftlab::core)
