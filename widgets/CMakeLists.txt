shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX /widgets/views/)
add_library(shiftlab_widgets STATIC ${sources})
target_link_libraries(shiftlab_widgets PUBLIC shiftlab_core Qt6::Svg Qt6::Widgets)
target_compile_definitions(shiftlab_widgets PUBLIC QT_NO_KEYWORDS)
target_precompile_headers(shiftlab_widgets PRIVATE <Eigen/Core> <QAbstractItemView> <QBoxLayout>
    <QLabel> <QPainter> <filesystem> <fmt/format.h> <mutex> <random> <ranges> <stop_token>)
shiftlab_compile_by_folder(shiftlab_widgets)
shiftlab_compile_quickly(shiftlab_widgets)
shiftlab_use_moc(shiftlab_widgets)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(shiftlab_widgets icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

add_subdirectory(views)
