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

/// Puts each label in the nearest place that is free of markers and of other labels. A framed one
/// may lie some way off, at the end of a line. One that finds no place is left out.
void drawPointLabels(Canvas &canvas, const Viewport &viewport,
                     const std::vector<PointLabel> &labels);

} // namespace shiftlab
