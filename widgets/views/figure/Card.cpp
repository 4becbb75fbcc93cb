#include "widgets/views/figure/Card.h"

namespace shiftlab {

void Card::draw(Canvas &canvas, const QRectF &bounds) const
{
    QPainter &painter = canvas.painter();
    painter.setBrush(Qt::NoBrush);
    for (const QPen &pen : {QPen(canvas.style().background, 4), QPen(canvas.style().text, 2)}) {
        painter.setPen(pen);
        for (const QPointF &centre : rings)
            painter.drawEllipse(centre, 8.0, 8.0);
    }
    if (lines.isEmpty())
        return;

    constexpr double padding = 8;
    constexpr double offset = 14;
    const double side = picture.isNull() ? 0 : cardPictureSide;
    const double indent = picture.isNull() ? 0 : side + padding;
    const double textWidth =
        std::max(canvas.widest(lines), canvas.widthOf(lines[0], {.bold = true}));
    QRectF box(anchor + QPointF(offset, offset),
               QSizeF(indent + std::min(textWidth, 360.0) + 2 * padding,
                      std::max(side, double(lines.size()) * Canvas::lineHeight) + 2 * padding));
    if (box.right() > bounds.right())
        box.moveLeft(std::max(0.0, anchor.x() - offset - box.width()));
    if (box.bottom() > bounds.bottom())
        box.moveTop(std::max(0.0, anchor.y() - offset - box.height()));
    painter.setPen(canvas.style().ink(0.4));
    painter.setBrush(canvas.style().ink(0.04));
    painter.drawRoundedRect(box, 4, 4);

    box.adjust(padding, padding, -padding, -padding);
    drawPicture(painter, {box.topLeft(), QSizeF(side, side)}, picture);
    takeLeft(box, indent);
    for (qsizetype i = 0; i < lines.size(); ++i)
        canvas.text(takeTop(box, Canvas::lineHeight), lines[i], {.bold = i == 0});
}

void drawPicture(QPainter &painter, const QRectF &area, const QPixmap &picture)
{
    if (picture.isNull())
        return;
    QRectF fitted({}, QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawPixmap(fitted, picture, picture.rect());
}

} // namespace shiftlab
