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

/// Tiles that fill an area in reading order, none much taller than `tallest`.
struct TileGrid
{
    TileGrid(const QRectF &area, double tallest, double captionRoom)
        : area(area), captionRoom(captionRoom)
    {
        lines = std::max<Index>(1, std::lround(area.height() / (tallest + captionRoom)));
        pitch.setHeight(std::max(area.height() / double(lines), 24 + captionRoom));
        columns =
            std::max<Index>(1, std::lround(area.width() / (pitch.height() - captionRoom + gap)));
        pitch.setWidth((area.width() + gap) / double(columns));
    }

    void draw(Canvas &canvas, std::span<const Tile> tiles) const
    {
        for (const auto [i, tile] :
             tiles | std::views::take(lines * columns) | std::views::enumerate) {
            const auto [line, column] = std::div(Index(i), columns);
            drawTile(canvas,
                     {area.topLeft()
                          + QPointF(double(column) * pitch.width(), double(line) * pitch.height()),
                      pitch - QSizeF(gap, captionRoom)},
                     tile);
        }
    }

    QRectF area;
    double captionRoom;
    Index lines;
    Index columns;
    QSizeF pitch;
};

void drawHeading(Canvas &canvas, QRectF line, const QString &title, const QString &figure)
{
    const double figureWidth = canvas.widthOf(figure) + 10;
    const double width =
        std::min(canvas.widthOf(title, {.bold = true}), line.width() - figureWidth);
    canvas.text(takeLeft(line, width), title, {.bold = true});
    canvas.text(line.adjusted(8, 0, 0, 0), figure, {.colour = canvas.style().quiet()});
}

/// The query, and beside it the other queries to choose from.
void takeQuery(Canvas &canvas, QRectF &area, const Tile &query, std::span<const Tile> choices)
{
    QRectF band = takeTop(area, std::clamp(0.24 * area.height(), 80.0, 170.0));
    QRectF column = takeLeft(band, 1.3 * (band.height() - headingHeight - captionHeight));
    drawHeading(canvas, takeTop(column, headingHeight), QObject::tr("Query"), {});
    drawTile(canvas, column.adjusted(0, 0, 0, -captionHeight), query);
    takeLeft(band, 4 * gap);
    canvas.text(takeTop(band, headingHeight), QObject::tr("Other queries"),
                {.colour = canvas.style().quiet()});
    const TileGrid grid(band.adjusted(0, 0, 0, gap - captionHeight), 48, gap);
    const Index fit = grid.lines * grid.columns;
    const auto found = std::ranges::find_if(choices, &Tile::isChosen);
    const Index chosen = found == choices.end() ? 0 : found - choices.begin();
    grid.draw(canvas, choices.subspan(std::clamp<Index>(
                          chosen - fit / 2, 0, std::max<Index>(0, std::ssize(choices) - fit))));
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
    if (query && canvas.look().isOnPaper) {
        QRectF column = takeLeft(area, 0.18 * area.width());
        takeLeft(area, 2 * gap);
        drawHeading(canvas, takeTop(column, headingHeight), QObject::tr("Query"), {});
        drawTile(canvas, takeTop(column, column.width() / 1.15), *query);
    } else if (query) {
        takeQuery(canvas, area, *query, choices);
    }
    const double height = std::floor(area.height() / double(strips.size()));
    for (const Strip &strip : strips) {
        QRectF row = takeTop(area, height);
        drawHeading(canvas, takeTop(row, headingHeight), strip.title, strip.figure);
        if (strip.tiles.empty())
            canvas.message(row, strip.notice);
        TileGrid(row, std::clamp(area.width() / 9, 56.0, 150.0), captionHeight + 2)
            .draw(canvas, strip.tiles);
    }
}

} // namespace shiftlab
