#pragma once

#include "widgets/views/charts/Axis.h"
#include "widgets/views/charts/Legend.h"

namespace shiftlab {

struct Series
{
    QString name;
    QColor colour;
    Dash dash = Dash::Solid;
    std::vector<double> x;          ///< Ascending.
    std::vector<double> y;          ///< The line breaks at a value that its axis cannot show.
    std::vector<double> unsmoothed; ///< If `y` is smoothed, the values to draw faintly behind it.
};

/// The zigzag that says that an upright axis is cut, from its foot upward.
void drawAxisBreak(Canvas &canvas, const QPointF &foot);
inline constexpr double axisBreakHeight = 16;

struct LineChart
{
    QString title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::optional<double> cursor; ///< An x to mark.
    bool hasLegend = true;        ///< Off where several charts share one.
    QString subtitle;

    std::vector<LegendEntry> legend() const;
    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
