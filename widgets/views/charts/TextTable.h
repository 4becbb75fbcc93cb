#pragma once

#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

/// A ruled table inside a figure: names on the left, then figures set to the right.
struct TextTable
{
    QStringList headers;

    /// The last cell of a short row runs on to the end.
    std::vector<QStringList> rows;
    std::optional<std::size_t> markedRow;

    double height() const;
    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
