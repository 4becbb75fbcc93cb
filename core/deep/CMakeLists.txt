# Loading libtorch takes 200 ms, and ONNX Runtime 30 ms. Each sits in a module that the
# programs open only when a network is needed.
find_package(onnxruntime CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
set(kineto_LIBRARY unused) # Or Torch warns that its profiler is no library of its own.
find_package(Torch 2.10 CONFIG REQUIRED)

# The package's own include folder lies two above its headers.
find_path(onnxruntime_headers onnxruntime_cxx_api.h REQUIRED PATH_SUFFIXES onnxruntime/core/session)
add_library(shiftlab_onnxruntime INTERFACE)
target_include_directories(shiftlab_onnxruntime SYSTEM INTERFACE ${onnxruntime_headers})
target_link_libraries(shiftlab_onnxruntime INTERFACE onnxruntime::onnxruntime)

shiftlab_add_module(onnx shiftlab_onnxruntime)
shiftlab_add_module(torch torch OpenMP::OpenMP_CXX)
target_precompile_headers(shiftlab_torch PRIVATE <ATen/core/Tensor.h> <Eigen/Core>)
# GCC built libtorch, and later versions of Clang give its templates other names.
target_compile_options(shiftlab_torch PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fclang-abi-compat=17>)

# The same sources for CUDA, against the libtorch of the PyTorch wheel that `./run cuda` links into
# the build folder. Nothing refers to libtorch_cuda, which registers its kernels as it loads.
if(EXISTS ${PROJECT_BINARY_DIR}/torch-cuda)
    file(REAL_PATH ${PROJECT_BINARY_DIR}/torch-cuda wheel)
    shiftlab_add_module(cuda FOLDER torch OpenMP::OpenMP_CXX
        ${wheel}/lib/libc10.so ${wheel}/lib/libtorch_cpu.so
        -Wl,--push-state,--no-as-needed,${wheel}/lib/libtorch_cuda.so,--pop-state)
    # The environment has a libtorch of the same name, so the wheel's folders come first.
    target_link_options(shiftlab_cuda BEFORE PRIVATE LINKER:-rpath,${wheel}/lib)
    target_include_directories(shiftlab_cuda SYSTEM BEFORE PRIVATE ${wheel}/include)
    target_precompile_headers(shiftlab_cuda PRIVATE <ATen/core/Tensor.h> <Eigen/Core>)
endif()
