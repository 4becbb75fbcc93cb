#include "widgets/views/charts/HeatMap.h"

#include "widgets/views/charts/BarChart.h"
#include "widgets/views/charts/Plot.h"

namespace shiftlab {
namespace {

struct Grid
{
    QRectF area;
    QSizeF cell;
    double rowNameWidth = 0;
    double columnNameHeight = 0;
    bool upright = false; ///< The columns' names are too wide to lie flat.

    QRectF cellAt(int row, int column) const
    {
        return {area.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell};
    }
};

/// Smaller cells take smaller names, which leave room for larger cells; a few rounds settle it.
Grid gridFor(const Canvas &canvas, const QRectF &area, const HeatMap &map)
{
    const auto rows = double(map.rows.size());
    const auto columns = double(map.columns.size());
    Grid grid{.cell = {area.width() / columns, area.height() / rows}};
    const double titleHeight = Canvas::titleHeight(area.width(), map.figure);
    const double labelRoom = map.rowsLabel.isEmpty() ? 0 : Canvas::lineHeight;
    QSizeF margins;
    for (int round = 0; round < 3; ++round) {
        const double rowNames =
            canvas.widest(map.rows, letteringFor(canvas, grid.cell.height(), {}).first);
        const double columnNames =
            canvas.widest(map.columns, letteringFor(canvas, grid.cell.width(), {}).first);
        grid.upright = columnNames > grid.cell.width() && grid.cell.width() < 110;
        grid.rowNameWidth = std::min(rowNames, 0.3 * area.width()) + 6;
        grid.columnNameHeight =
            grid.upright ? std::min(columnNames, 0.28 * area.height()) + 6 : Canvas::lineHeight + 2;
        margins = {labelRoom + grid.rowNameWidth, titleHeight + grid.columnNameHeight + labelRoom};
        const QSizeF room = (area.size() - margins).expandedTo({1, 1});
        grid.cell = QSizeF(room.width() / columns, room.height() / rows)
                        .boundedTo(map.square ? QSizeF(120, 120) : QSizeF(260, 72));
        if (map.square)
            grid.cell = grid.cell.boundedTo(grid.cell.transposed());
    }
    const QSizeF size(grid.cell.width() * columns, grid.cell.height() * rows);
    const QSizeF spare = (area.size() - margins - size) / 2;
    const QPointF corner(spare.width() + margins.width(), spare.height() + titleHeight);
    grid.area = QRectF((area.topLeft() + corner).toPoint(), size);
    return grid;
}

void drawNames(Canvas &canvas, const Grid &grid, const HeatMap &map)
{
    const QRectF &area = grid.area;
    const double left = area.left() - grid.rowNameWidth;
    const auto [rowLettering, rowStep] = letteringFor(canvas, grid.cell.height(), Qt::AlignRight);
    for (int row = 0; row < map.rows.size(); row += rowStep) {
        canvas.text({left, grid.cellAt(row, 0).top(), grid.rowNameWidth - 5, grid.cell.height()},
                    map.rows[row], rowLettering);
    }
    const auto [lettering, step] =
        letteringFor(canvas, grid.cell.width(), grid.upright ? Qt::AlignRight : Qt::AlignHCenter);
    for (int column = 0; column < map.columns.size(); column += step) {
        const QRectF place(grid.cellAt(0, column).left(), area.bottom() + 4, grid.cell.width(),
                           grid.columnNameHeight - 5);
        (canvas.*(grid.upright ? &Canvas::uprightText : &Canvas::text))(place, map.columns[column],
                                                                        lettering);
    }
    const Lettering label{Qt::AlignHCenter, canvas.style().quiet()};
    canvas.uprightText(
        {left - Canvas::lineHeight, area.top() - 40, Canvas::lineHeight, area.height() + 80},
        map.rowsLabel, label);
    canvas.text({area.left() - 40, area.bottom() + grid.columnNameHeight, area.width() + 80,
                 Canvas::lineHeight},
                map.columnsLabel, label);
}

void letterCell(Canvas &canvas, const QRectF &place, const HeatCell &cell)
{
    const bool onDark = qGray(canvas.style().shade(cell.shade).rgb()) < 135;
    const Lettering lettering{Qt::AlignHCenter, onDark ? Qt::white : Qt::black, cell.marked,
                              std::min(place.width() < 34 ? 11 : 12, int(0.75 * place.height()))};
    if (lettering.size >= canvas.look().smallestLettering
        && std::max(canvas.widthOf(cell.text, lettering), 17.0) <= place.width())
        canvas.text(place, cell.text, lettering);
}

} // namespace

void HeatMap::operator()(Canvas &canvas, QRectF area) const
{
    if (rows.isEmpty() || columns.isEmpty())
        return;
    const FigureStyle &style = canvas.style();
    const Grid grid = gridFor(canvas, area, *this);
    const double titleHeight = Canvas::titleHeight(area.width(), figure);
    QRectF heading(area.left(), grid.area.top() - titleHeight, area.width(), titleHeight);
    canvas.takeTitle(heading, title, figure);

    Plot plot(grid.area);
    plot.fill(grid.area, id ? mixed(style.shade(0), Qt::white, 0.6) : style.ink(0.035));
    const double seam = grid.cell.height() > 14 ? 1 : 0;
    for (const HeatCell &cell : cells)
        plot.fill(grid.cellAt(cell.row, cell.column).adjusted(0, 0, -seam, -seam),
                  style.shade(cell.shade));
    plot.draw(canvas);
    drawNames(canvas, grid, *this);
    for (const HeatCell &cell : cells) {
        const QRectF place = grid.cellAt(cell.row, cell.column);
        letterCell(canvas, place, cell);
        if (cell.marked && id) {
            canvas.painter().setPen(QPen(style.target, 2));
            canvas.painter().setBrush(Qt::NoBrush);
            canvas.painter().drawRect(place.adjusted(0, 0, -seam, -seam));
        }
        canvas.map().hotspots.push_back(
            {place, cell.tip, id ? "cell" : "", {id.value_or(0), cell.row, cell.column}});
    }
}

} // namespace shiftlab
