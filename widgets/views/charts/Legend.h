#pragma once

#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

enum class Dash { Solid, Long, Short };

/// Lengths on and off, in pixels.
std::array<double, 2> dashLengths(Dash dash);

struct LegendEntry
{
    QString text;
    QColor colour;
    std::optional<Shape> shape; ///< A stroke of line, if absent.
    Dash dash = Dash::Solid;
    bool off = false;

    /// If it has one, clicking it raises a hotspot of the kind "legend" with this id.
    std::optional<int> id;
};

/// Draws the entries at the bottom of the area and takes that part from it. If they do not all
/// fit, a hotspot of the kind "more" holds the number that did.
void takeLegend(Canvas &canvas, QRectF &area, const std::vector<LegendEntry> &entries);

/// About how long the entries are in one line.
double lengthOf(const std::vector<LegendEntry> &entries);

struct ColourScale
{
    QString label;
    QString low;
    QString high;
    QColor (FigureStyle::*colours)(double) const = &FigureStyle::shade;
};

void takeColourScale(Canvas &canvas, QRectF &area, const ColourScale &scale);

} // namespace shiftlab
