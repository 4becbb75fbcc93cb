#pragma once

#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

struct HeatCell
{
    int row = 0;
    int column = 0;
    double shade = 0; ///< 0 to 1.
    QString text;     ///< Written where there is room.
    QStringList tip;
    bool marked = false;
};

struct HeatMap
{
    QString title;
    QString figure; ///< Follows the title.
    QString rowsLabel;
    QString columnsLabel;
    QStringList rows;
    QStringList columns;
    std::vector<HeatCell> cells; ///< Those left out stay blank.
    bool square = false;

    /// If it has one, clicking a cell raises a hotspot of the kind "cell" with this id, the row
    /// and the column.
    std::optional<int> id;

    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
