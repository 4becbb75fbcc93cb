#include "widgets/views/retrieval/StripsFigure.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr double gap = 6;
constexpr double headingHeight = 20;
constexpr double captionHeight = 16;
constexpr double badgeSide = 16;

QColor colourOf(Relevancy relevancy, const FigureStyle &style)
{
    return relevancy == Relevancy::Hit    ? style.source
           : relevancy == Relevancy::Miss ? style.bad
                                          : style.ink(0.5);
}

/// A tick, a cross or a dash on a disc, so that colour is not the only sign.
void drawBadge(Canvas &canvas, const QPointF &centre, Relevancy relevancy)
{
    QPainter &painter = canvas.painter();
    painter.save();
    painter.translate(centre);
    painter.setPen(QPen(canvas.style().background, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(colourOf(relevancy, canvas.style()));
    painter.drawEllipse(QPointF(), badgeSide / 2, badgeSide / 2);
    if (relevancy == Relevancy::Hit)
        painter.drawPolyline(QPolygonF{{-3.5, 0}, {-1, 3}, {3.5, -3}});
    else if (relevancy == Relevancy::Miss)
        painter.drawLines(QList{QLineF(-3, -3, 3, 3), QLineF(-3, 3, 3, -3)});
    else
        painter.drawLine(QLineF(-3, 0, 3, 0));
    painter.restore();
}

void drawTile(Canvas &canvas, const QRectF &square, const Tile &tile)
{
    QPainter &painter = canvas.painter();
    const FigureStyle &style = canvas.style();
    painter.fillRect(square, style.ink(0.07));
    if (tile.picture.isNull()) {
        canvas.text(square.adjusted(3, 0, -3, 0), tile.name, {Qt::AlignHCenter, {}, false, 10});
    } else {
        QRectF shown({}, QSizeF(tile.picture.size()).scaled(square.size(), Qt::KeepAspectRatio));
        shown.moveCenter(square.center());
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(shown, tile.picture);
    }
    if (tile.isChosen || tile.relevancy == Relevancy::Hit) {
        painter.setPen(QPen(tile.isChosen ? style.text : style.source, 3, Qt::SolidLine,
                            Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(square);
    }
    if (tile.relevancy != Relevancy::Unknown)
        drawBadge(canvas, square.topLeft() + QPointF(1, 1) * (badgeSide / 2 + 1), tile.relevancy);
    if (!tile.caption.isEmpty())
        canvas.text({square.left(), square.bottom() + 2, square.width(), captionHeight - 2},
                    tile.caption, {Qt::AlignHCenter, style.quiet(), false, 11});
    canvas.map().hotspots.push_back(
        {square, QStringList{tile.name} + tile.tip, tile.kind, {int(tile.row)}});
}

Index tilesThatFit(const QRectF &area, double side)
{
    return std::max<Index>(0, Index((area.width() + gap) / (side + gap)));
}

void drawTiles(Canvas &canvas, const QRectF &area, std::span<const Tile> tiles, double side)
{
    QRectF square(area.topLeft(), QSizeF(side, side));
    for (const Tile &tile : tiles | std::views::take(tilesThatFit(area, side))) {
        drawTile(canvas, square, tile);
        square.translate(side + gap, 0);
    }
}

void drawHeading(Canvas &canvas, QRectF line, const QString &title, const QString &figure)
{
    const double figureWidth = canvas.widthOf(figure) + 10;
    const double width =
        std::min(canvas.widthOf(title, {.bold = true}), line.width() - figureWidth);
    canvas.text(takeLeft(line, width), title, {.bold = true});
    canvas.text(line.adjusted(8, 0, 0, 0), figure, {.colour = canvas.style().quiet()});
}

void takeChoices(Canvas &canvas, QRectF &area, std::span<const Tile> choices)
{
    constexpr double side = 44;
    const QRectF row = takeTop(area, side + 2 * gap).adjusted(0, 2, 0, 0);
    const Index fit = tilesThatFit(row, side);
    const auto found = std::ranges::find_if(choices, &Tile::isChosen);
    const Index chosen = found == choices.end() ? 0 : found - choices.begin();
    const Index last = std::max<Index>(0, std::ssize(choices) - fit);
    drawTiles(canvas, row, choices.subspan(std::clamp<Index>(chosen - fit / 2, 0, last)), side);
    canvas.painter().fillRect(QRectF(area.left(), area.top() - 2, area.width(), 1),
                              canvas.style().ink(0.2));
}

void takeKey(Canvas &canvas, QRectF &area, const std::vector<Strip> &strips)
{
    const auto isShown = [&](Relevancy relevancy) {
        auto tiles = strips | std::views::transform(&Strip::tiles) | std::views::join;
        return std::ranges::contains(tiles, relevancy, &Tile::relevancy);
    };
    if (!isShown(Relevancy::Hit) && !isShown(Relevancy::Miss))
        return;
    std::vector entries{std::pair(Relevancy::Hit, QObject::tr("relevant")),
                        std::pair(Relevancy::Miss, QObject::tr("not relevant"))};
    if (isShown(Relevancy::Junk))
        entries.emplace_back(Relevancy::Junk, QObject::tr("junk: not scored"));
    constexpr double entryWidth = 120;
    QRectF line = takeBottom(area, headingHeight);
    takeLeft(line, (line.width() - entryWidth * double(entries.size())) / 2);
    for (const auto &[relevancy, text] : entries) {
        QRectF entry = takeLeft(line, entryWidth);
        drawBadge(canvas, takeLeft(entry, badgeSide + gap).center(), relevancy);
        canvas.text(entry, text);
    }
}

} // namespace

void StripsFigure::operator()(Canvas &canvas, QRectF area) const
{
    canvas.takeCaption(area, caption);
    takeKey(canvas, area, strips);
    if (!choices.empty())
        takeChoices(canvas, area, choices);
    const int lines = query ? 1 : 2;
    const double largest = std::clamp(area.width() / 8, 64.0, 160.0);
    const double pitch = (area.height() / double(strips.size()) - headingHeight - 2) / lines;
    const double side = std::floor(std::clamp(pitch - captionHeight - 2, 24.0, largest));
    if (query) {
        QRectF column = takeLeft(area, largest + 3 * gap);
        drawHeading(canvas, takeTop(column, headingHeight), QObject::tr("Query"), {});
        drawTile(canvas, {column.topLeft(), QSizeF(largest, largest)}, *query);
    }
    for (const Strip &strip : strips) {
        QRectF row = takeTop(area, headingHeight + lines * (side + captionHeight + 2));
        drawHeading(canvas, takeTop(row, headingHeight), strip.title, strip.figure);
        if (strip.tiles.empty())
            canvas.message(row, strip.notice);
        for (int line = 0; line < lines; ++line) {
            const Index drawn = std::min(line * tilesThatFit(row, side), std::ssize(strip.tiles));
            drawTiles(canvas, takeTop(row, side + captionHeight + 2),
                      std::span(strip.tiles).subspan(drawn), side);
        }
    }
}

} // namespace shiftlab
