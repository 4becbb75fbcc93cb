find_package(VTK 9.6 CONFIG REQUIRED COMPONENTS FiltersSources RenderingOpenGL2)

shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(shiftlab_views STATIC ${sources})
target_link_libraries(shiftlab_views PUBLIC shiftlab_widgets PRIVATE ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS shiftlab_views MODULES ${VTK_LIBRARIES})
target_precompile_headers(shiftlab_views PRIVATE <Eigen/Core> <QPainter> <QTimer> <QWidget>
    <filesystem> <fmt/format.h> <mutex> <random> <ranges> <set> <stop_token>)
shiftlab_compile_by_folder(shiftlab_views)
shiftlab_compile_quickly(shiftlab_views)
shiftlab_use_moc(shiftlab_views)
