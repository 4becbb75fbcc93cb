#pragma once

#include "widgets/views/figure/Canvas.h"

#include <QPixmap>

namespace shiftlab {

/// What hovering shows: plain lines, the first in bold, beside a picture if there is one.
struct Card
{
    QPointF anchor;
    QStringList lines;
    QPixmap picture;
    std::vector<QPointF> rings; ///< Pixels to circle: the same sample in each panel.

    /// Beside the anchor, and inside `bounds`.
    void draw(Canvas &canvas, const QRectF &bounds) const;
};

inline constexpr int cardPictureSide = 96;

/// Centred, and scaled to fit.
void drawPicture(QPainter &painter, const QRectF &area, const QPixmap &picture);

} // namespace shiftlab
