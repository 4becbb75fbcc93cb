#pragma once

#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

struct PointLabel
{
    Point position;
    QString text;
    QColor colour; ///< Of its frame. Without one it is plain and quiet.
    QStringList tip;
};

/// A scene that the user can move, with labels beside their points. One that would cover an earlier
/// one is left out.
struct ScatterPlot
{
    SharedScene scene;
    std::vector<PointLabel> labels;
    std::string cameraName;
    Camera initialCamera{.zoom = 0.93};
    bool turns = false;
    int id = 0;
    std::size_t siblings = 1; ///< How many such plots the figure has.

    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
