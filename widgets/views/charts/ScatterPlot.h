#pragma once

#include "widgets/views/charts/PointLabels.h"

namespace shiftlab {

/// A scene that the user can move, with labels for some of its points.
struct ScatterPlot
{
    SharedScene scene;
    std::vector<PointLabel> labels;
    std::string cameraName;
    Camera initialCamera{.zoom = 0.93};
    bool turns = false;
    int id = 0;
    std::size_t siblings = 1; ///< How many such plots the figure has.
    bool stretches = false;   ///< See Projector.

    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
