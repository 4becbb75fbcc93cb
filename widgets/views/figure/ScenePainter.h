#pragma once

#include "widgets/views/figure/Scene.h"

class QPainter;

// Scenes as vector shapes: for exports, and for screens that have no OpenGL.
namespace shiftlab {

void paintMarker(QPainter &painter, const QPointF &centre, Shape shape, double size,
                 const QColor &colour, bool rimmed);

/// Draws every `stride`th marker.
void paintScene(QPainter &painter, const Viewport &viewport, std::size_t stride = 1);

} // namespace shiftlab
