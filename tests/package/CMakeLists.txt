# PackageTest builds the example as a user would, with this build's tools.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(toolchain)
foreach(name BUILD_TYPE C_COMPILER CXX_COMPILER CXX_FLAGS CXX_FLAGS_${type} EXE_LINKER_FLAGS
        LINKER_TYPE MAKE_PROGRAM PREFIX_PATH)
    string(APPEND toolchain "set(CMAKE_${name} [[${CMAKE_${name}}]] CACHE STRING \"\")\n")
endforeach()
file(CONFIGURE OUTPUT toolchain.cmake CONTENT "${toolchain}")
set_source_files_properties(PackageTest.cpp TARGET_DIRECTORY core-tests PROPERTIES
    COMPILE_DEFINITIONS "SHIFTLAB_CMAKE=\"${CMAKE_COMMAND}\";SHIFTLAB_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

# This target only tells the lint how to read the example.
add_library(shiftlab_example OBJECT EXCLUDE_FROM_ALL example/Adapt.cpp)
target_link_libraries(shiftlab_example PRIVATE shiftlab_core)
