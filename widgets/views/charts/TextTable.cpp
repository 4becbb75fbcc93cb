#include "widgets/views/charts/TextTable.h"

namespace shiftlab {
namespace {

constexpr double tableRowHeight = 20;
constexpr double columnGap = 16;

/// They fill `room`. If it is short, the names give way first and then all shrink alike.
std::vector<double> widthsFor(const Canvas &canvas, const TextTable &table, double room)
{
    std::vector<double> widths;
    for (qsizetype column = 0; column < table.headers.size(); ++column) {
        double width = canvas.widthOf(table.headers[column]);
        for (const QStringList &row : table.rows) {
            if (column == 0 || row.size() == table.headers.size())
                width = std::max(width, canvas.widthOf(row[column], {.bold = column == 0}));
        }
        widths.push_back(width + columnGap);
    }
    const auto total = [&] { return std::ranges::fold_left(widths, 0.0, std::plus()); };
    widths[0] = std::min(widths[0], std::max(120.0, widths[0] + room - total()));
    const double factor = (room - double(widths.size())) / total();
    for (double &width : widths)
        width *= factor;
    return widths;
}

} // namespace

double TextTable::height() const
{
    return tableRowHeight * double(rows.size() + 1) + 1;
}

void TextTable::operator()(Canvas &canvas, QRectF area) const
{
    const std::vector<double> widths = widthsFor(canvas, *this, area.width());
    const auto rule = [&](double strength) {
        canvas.painter().fillRect(QRectF(area.left(), area.top(), area.width(), 1),
                                  canvas.style().ink(strength));
    };
    const auto drawRow = [&](const QStringList &cells, bool marked) {
        QRectF line = takeTop(area, tableRowHeight);
        if (marked)
            canvas.painter().fillRect(line.adjusted(0, 1, 0, 0), canvas.style().ink(0.07));
        for (qsizetype i = 0; i < cells.size(); ++i) {
            const bool runsOn = i + 1 == cells.size() && cells.size() < headers.size();
            canvas.text((runsOn ? line : takeLeft(line, widths[i])).adjusted(3, 0, -3, 0), cells[i],
                        {i == 0 || runsOn ? Qt::AlignLeft : Qt::AlignRight,
                         runsOn ? canvas.style().quiet() : QColor(), marked && i == 0});
        }
    };
    rule(0.7);
    drawRow(headers, false);
    rule(0.35);
    for (std::size_t row = 0; row < rows.size(); ++row)
        drawRow(rows[row], markedRow == row);
    rule(0.7);
}

} // namespace shiftlab
