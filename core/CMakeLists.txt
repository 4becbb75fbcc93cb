include(${PROJECT_SOURCE_DIR}/cmake/CoreLibraries.cmake)
find_package(FastFloat CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/(data|deep)/modules/")
add_library(shiftlab_core STATIC ${sources})
shiftlab_compile_by_folder(shiftlab_core)
set_target_properties(shiftlab_core PROPERTIES EXPORT_NAME core)
target_include_directories(shiftlab_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(shiftlab_core PUBLIC cxx_std_23)
target_compile_definitions(shiftlab_core PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)
# Only one file holds the version, so a new one rebuilds nothing else.
file(CONFIGURE OUTPUT version.inc CONTENT "\"@PROJECT_VERSION@\"\n" @ONLY)
set_source_files_properties(base/Version.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(shiftlab_core PRIVATE
    -fno-math-errno $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
target_link_libraries(shiftlab_core
    PUBLIC Eigen3::Eigen fmt::fmt Shiftlab::openblas
    PRIVATE Boost::serialization $<BUILD_LOCAL_INTERFACE:FastFloat::fast_float> OpenMP::OpenMP_CXX
        Shiftlab::matio Shiftlab::xxhash CURL::libcurl OpenSSL::Crypto opencv_core opencv_imgcodecs
        opencv_imgproc Shiftlab::hdf5 Shiftlab::pugixml Shiftlab::tiff Shiftlab::z Shiftlab::zip ICU::uc
        Shiftlab::_lightgbm
        $<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>)
# The wrappers of malloc and operator new are in platform/Allocator.cpp.
target_link_options(shiftlab_core INTERFACE LINKER:--wrap=malloc,--wrap=_Znwm
    $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${modules_folder}>)
target_precompile_headers(shiftlab_core PRIVATE
    <Eigen/Core> <algorithm> <chrono> <filesystem> <fmt/format.h> <functional> <map> <memory> <mutex>
    <numeric> <optional> <ranges> <set> <span> <stop_token> <variant>)

# Builds a text from resources/ into one source file, as the string literal in NAME.inc.
function(shiftlab_embed name source)
    set(file ${PROJECT_SOURCE_DIR}/resources/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
    set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

shiftlab_embed(catalogue.json data/Catalogue.cpp)
shiftlab_embed(studies.toml session/Study.cpp)
