#pragma once

#include "widgets/views/charts/Axis.h"
#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

struct Bar
{
    QString name;
    double value = 0;
    QString text; ///< The value as it is written beside the bar.
    QColor colour;
    QStringList tip;
};

/// Bars across the page, from zero.
struct BarChart
{
    QString title;
    QString figure; ///< Follows the title.
    QString valueLabel;
    std::vector<Bar> bars;
    std::vector<double> alsoCovers; ///< Values that give several charts one scale.

    void operator()(Canvas &canvas, QRectF area) const;
};

/// Lettering for rows or columns `pitch` apart, and every how many of them have room for it.
std::pair<Lettering, int> letteringFor(const Canvas &canvas, double pitch, Qt::Alignment alignment);

} // namespace shiftlab
