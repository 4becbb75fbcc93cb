find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(shiftlab-cli ${sources})
target_link_libraries(shiftlab-cli PRIVATE shiftlab_core CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(shiftlab-cli PRIVATE <Eigen/Core> <filesystem> <fmt/format.h> <functional>
    <map> <nlohmann/json.hpp> <stop_token>)
shiftlab_compile_by_folder(shiftlab-cli)
shiftlab_compile_quickly(shiftlab-cli)
