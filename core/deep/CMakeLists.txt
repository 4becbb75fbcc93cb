# Loading libtorch takes 200 ms, and OpenCV's dnn nearly as long. Each sits in a module that the
# programs open only when a network is needed.
find_package(OpenCV 4 CONFIG REQUIRED COMPONENTS dnn imgproc)
find_package(OpenMP REQUIRED COMPONENTS CXX)
set(kineto_LIBRARY unused) # Or Torch warns that its profiler is no library of its own.
find_package(Torch 2.10 CONFIG REQUIRED)

shiftlab_add_module(onnx opencv_dnn opencv_imgproc)
shiftlab_add_module(torch torch OpenMP::OpenMP_CXX)
target_precompile_headers(shiftlab_torch PRIVATE <ATen/core/Tensor.h> <Eigen/Core>)
# GCC built libtorch, and later versions of Clang give its templates other names.
target_compile_options(shiftlab_torch PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fclang-abi-compat=17>)
