# The window is a library, so that tests drive the real one.
shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(shiftlab_window STATIC ${sources})
target_link_libraries(shiftlab_window PUBLIC shiftlab_widgets PRIVATE shiftlab_views)
target_precompile_headers(shiftlab_window PRIVATE <Eigen/Core> <QMainWindow> <filesystem>
    <fmt/format.h> <mutex> <random> <stop_token>)
shiftlab_compile_by_folder(shiftlab_window)
shiftlab_compile_quickly(shiftlab_window)
shiftlab_use_moc(shiftlab_window)

add_executable(shiftlab main.cpp)
target_link_libraries(shiftlab PRIVATE shiftlab_window)
shiftlab_compile_quickly(shiftlab)

# Help finds the manual where the package installs it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/shiftlab)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/shiftlab/docs SYMBOLIC)
