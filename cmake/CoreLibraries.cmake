# What shiftlab_core links. The installed package includes this too, since the core is static.
find_package(Boost 1.90 CONFIG REQUIRED COMPONENTS serialization)
find_package(CURL REQUIRED)
find_package(Eigen3 5 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenCV 4 CONFIG REQUIRED COMPONENTS core imgcodecs imgproc)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

foreach(shiftlab_name _lightgbm hdf5 matio openblas pugixml tiff xxhash z zip)
    find_library(SHIFTLAB_${shiftlab_name}_LIBRARY ${shiftlab_name} REQUIRED)
    if(NOT TARGET Shiftlab::${shiftlab_name})
        add_library(Shiftlab::${shiftlab_name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(Shiftlab::${shiftlab_name} PROPERTIES
            IMPORTED_LOCATION ${SHIFTLAB_${shiftlab_name}_LIBRARY})
    endif()
endforeach()
