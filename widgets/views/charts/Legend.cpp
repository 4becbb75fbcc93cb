#include "widgets/views/charts/Legend.h"

#include "widgets/views/figure/ScenePainter.h"

namespace shiftlab {
namespace {

constexpr double gap = 12;
constexpr double longestText = 260;
constexpr double rowHeight = 18;

double keyWidth(const LegendEntry &entry)
{
    return entry.shape ? 15 : 30;
}

void drawEntry(Canvas &canvas, QRectF area, const LegendEntry &entry)
{
    const QRectF whole = area;
    const QRectF key = takeLeft(area, keyWidth(entry)).adjusted(0, 0, -4, 0);
    const QColor colour = entry.off ? canvas.style().ink(0.15) : entry.colour;
    if (entry.shape) {
        paintMarker(canvas.painter(), key.center(), *entry.shape, 9, colour, !entry.off);
    } else {
        const auto [on, off] = dashLengths(entry.dash);
        for (int i = 0; i * (on + off) < key.width(); ++i) {
            const double start = i * (on + off);
            canvas.painter().fillRect(QRectF(key.left() + start, key.center().y() - 1,
                                             std::min(on, key.width() - start), 2),
                                      colour);
        }
    }
    canvas.text(area, entry.text, {.colour = canvas.style().ink(entry.off ? 0.4 : 1)});
    if (entry.id) {
        canvas.map().hotspots.push_back(
            {whole,
             {entry.text, QObject::tr("Click to hide or show; double-click to see it alone")},
             "legend",
             {*entry.id}});
    }
}

/// The widths of the most columns that fit, with the entries in reading order.
std::vector<double> columnWidths(const std::vector<double> &widths, double room)
{
    for (std::size_t count = std::min(widths.size(), std::size_t(room / 30) + 1);; --count) {
        const std::size_t rows = (widths.size() + count - 1) / count;
        count = (widths.size() + rows - 1) / rows; // No more columns than fill those rows.
        std::vector<double> columns(count);
        for (std::size_t i = 0; i < widths.size(); ++i)
            columns[i % count] = std::max(columns[i % count], widths[i]);
        if (count == 1 || std::ranges::fold_left(columns, -gap, std::plus()) <= room)
            return columns;
    }
}

} // namespace

std::array<double, 2> dashLengths(Dash dash)
{
    constexpr std::array<std::array<double, 2>, 3> lengths{{{1e9, 0}, {8, 5}, {3, 3}}};
    return lengths.at(std::size_t(dash));
}

void takeLegend(Canvas &canvas, QRectF &area, const std::vector<LegendEntry> &entries)
{
    if (entries.empty() || area.isEmpty())
        return;
    std::vector<double> widths;
    widths.reserve(entries.size());
    for (const LegendEntry &entry : entries)
        widths.push_back(keyWidth(entry) + std::min(canvas.widthOf(entry.text), longestText) + gap);
    const std::vector<double> columns = columnWidths(widths, area.width());
    const auto mostRows = std::max(
        2UZ, std::size_t((canvas.look().isOnPaper ? 0.6 : 0.35) * area.height() / rowHeight));
    const std::size_t rows = std::min(mostRows, (entries.size() - 1) / columns.size() + 1);
    const bool allFit = rows * columns.size() >= entries.size();
    const std::size_t shown = allFit ? entries.size() : (rows - 1) * columns.size();

    QRectF block = takeBottom(area, double(rows) * rowHeight);
    takeLeft(block, (block.width() - std::ranges::fold_left(columns, -gap, std::plus())) / 2);
    QRectF line;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i % columns.size() == 0)
            line = takeTop(block, rowHeight);
        drawEntry(canvas, takeLeft(line, columns[i % columns.size()]).adjusted(0, 0, -gap, 0),
                  entries[i]);
    }
    if (!allFit) {
        const QString text = QObject::tr("and %1 more…").arg(entries.size() - shown);
        canvas.text(block, text, {.colour = canvas.style().quiet()});
        if (entries.back().id)
            canvas.map().hotspots.push_back(
                {takeLeft(block, canvas.widthOf(text)), {}, "more", {int(shown)}});
    }
}

double lengthOf(const std::vector<LegendEntry> &entries)
{
    double length = 0;
    for (const LegendEntry &entry : entries)
        length += keyWidth(entry) + 6.5 * double(entry.text.size()) + gap;
    return length;
}

void takeColourScale(Canvas &canvas, QRectF &area, const ColourScale &scale)
{
    const QString before = scale.label + "   " + scale.low;
    const double barWidth = std::clamp(
        area.width() - canvas.widthOf(before) - canvas.widthOf(scale.high) - 2, 30.0, 150.0);
    QRectF line = takeBottom(area, 22);
    const double width = canvas.widthOf(before) + barWidth + canvas.widthOf(scale.high);
    takeLeft(line, (line.width() - width) / 2);
    canvas.text(takeLeft(line, canvas.widthOf(before)), before);
    const QRectF bar = takeLeft(line, barWidth).adjusted(5, 6, -5, -6);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (int step = 0; step <= 10; ++step)
        gradient.setColorAt(step / 10.0, (canvas.style().*scale.colours)(step / 10.0));
    canvas.painter().fillRect(bar, gradient);
    canvas.text(line, scale.high);
}

} // namespace shiftlab
