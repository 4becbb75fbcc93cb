cmake_minimum_required(VERSION 3.29)
project(Shiftlab VERSION 0.3.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A program that links the core finds its modules along its run path. The build has
# the same layout and path: CMake's own would end in an empty entry, which means the working folder.
set(modules_folder lib/shiftlab)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${modules_folder})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

option(BUILD_TESTING "Build the tests" ON)
option(SHIFTLAB_FUZZ "Build the fuzzer, with Clang and a sanitizer" OFF)

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(core/data)
add_subdirectory(core/deep)
add_subdirectory(app/cli)

find_package(Qt6 6.8 REQUIRED COMPONENTS Svg Test Widgets)
add_subdirectory(widgets)
add_subdirectory(app/gui)
add_dependencies(shiftlab shiftlab_modules)
add_dependencies(shiftlab-cli shiftlab_modules)

include(cmake/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
