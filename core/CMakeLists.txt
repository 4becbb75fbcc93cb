find_package(Boost 1.90 CONFIG REQUIRED COMPONENTS serialization)
find_package(CURL REQUIRED)
find_package(Eigen3 5 CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenCV 4 CONFIG REQUIRED COMPONENTS core imgcodecs imgproc)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(tomlplusplus CONFIG REQUIRED)
find_library(HDF5_LIBRARY hdf5 REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)
find_library(OPENBLAS_LIBRARY openblas REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX /deep/modules/)
add_library(shiftlab_core STATIC ${sources})
target_include_directories(shiftlab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(shiftlab_core PUBLIC
    EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE SHIFTLAB_VERSION="${PROJECT_VERSION}")
target_compile_options(shiftlab_core PRIVATE -fno-math-errno -fvect-cost-model=dynamic)
target_link_libraries(shiftlab_core
    PUBLIC Eigen3::Eigen fmt::fmt ${OPENBLAS_LIBRARY}
    PRIVATE Boost::serialization FastFloat::fast_float OpenMP::OpenMP_CXX ${MATIO_LIBRARY}
        ${XXHASH_LIBRARY} CURL::libcurl OpenSSL::Crypto opencv_core opencv_imgcodecs
        opencv_imgproc ${HDF5_LIBRARY} ${ZIP_LIBRARY} ICU::uc nlohmann_json::nlohmann_json)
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
