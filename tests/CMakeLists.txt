find_package(nlohmann_json CONFIG REQUIRED)

add_library(shiftlab_test_support INTERFACE)
target_link_libraries(shiftlab_test_support INTERFACE
    shiftlab_core Qt6::Test nlohmann_json::nlohmann_json)
target_compile_definitions(shiftlab_test_support INTERFACE QT_NO_KEYWORDS
    SHIFTLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SHIFTLAB_CLI="$<TARGET_FILE:shiftlab-cli>")

# One program for the folders. Each FooTest.cpp holds the class FooTest, which is one CTest test.
function(shiftlab_add_tests target)
    set(all)
    foreach(folder IN LISTS ARGN ITEMS support)
        shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
        list(APPEND all ${sources})
    endforeach()
    list(FILTER all EXCLUDE REGEX "/(Adapt|Fuzzer|Parsers)\\.cpp$") # These have targets below.
    add_executable(${target} ${all})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE shiftlab_test_support)
    target_precompile_headers(${target} PRIVATE
        <Eigen/Core> <QTest> <filesystem> <fmt/format.h> <nlohmann/json.hpp> <stop_token>)
    shiftlab_compile_by_folder(${target})
    shiftlab_compile_quickly(${target})
    shiftlab_use_moc(${target})
    add_dependencies(${target} shiftlab-cli)

    list(FILTER all INCLUDE REGEX "Test\\.cpp$")
    foreach(file IN LISTS all)
        cmake_path(GET file STEM name)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT $<IF:$<CONFIG:Sanitized>,3600,600>)
    endforeach()
endfunction()

shiftlab_add_tests(core-tests core cli fuzz package)
find_package(Parquet 24 CONFIG REQUIRED)
target_link_libraries(core-tests PRIVATE Parquet::parquet_shared Shiftlab::z) # To write tables.
target_link_libraries(core-tests PRIVATE shiftlab_onnxruntime) # To run exported models.

shiftlab_add_tests(gui-tests gui)
target_link_libraries(gui-tests PRIVATE shiftlab_window)
target_compile_definitions(gui-tests PRIVATE SHIFTLAB_GUI="$<TARGET_FILE:shiftlab>")
add_dependencies(gui-tests shiftlab)

add_executable(view-speed benchmarks/ViewSpeed.cpp support/Blobs.cpp)
target_link_libraries(view-speed PRIVATE shiftlab_test_support shiftlab_window)
shiftlab_compile_quickly(view-speed)

add_executable(fit-speed benchmarks/FitSpeed.cpp)
target_link_libraries(fit-speed PRIVATE shiftlab_core)
shiftlab_compile_quickly(fit-speed)

add_executable(window-speed benchmarks/WindowSpeed.cpp)
target_link_libraries(window-speed PRIVATE shiftlab_window)
shiftlab_compile_quickly(window-speed)

add_executable(response-speed benchmarks/ResponseSpeed.cpp)
target_link_libraries(response-speed PRIVATE shiftlab_test_support shiftlab_window)
shiftlab_compile_quickly(response-speed)

add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(sanitizers)
