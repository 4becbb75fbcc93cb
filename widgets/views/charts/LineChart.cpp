#include "widgets/views/charts/LineChart.h"

#include "widgets/views/charts/Plot.h"

namespace shiftlab {
namespace {

constexpr double inset = 5; // Between the data and the axes.

struct Frame2d
{
    QRectF area;
    Scale x;
    Scale y;

    double across(double value) const
    {
        return std::lerp(area.left() + inset, area.right() - inset, x.fraction(value));
    }
    double down(double value) const
    {
        return std::lerp(area.bottom() - inset - (y.isCut() ? axisBreakHeight : 0),
                         area.top() + inset, y.fraction(value));
    }
};

/// Letters the axes, and returns what is left for the data.
Frame2d takeAxes(Canvas &canvas, QRectF area, const LineChart &chart)
{
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Series &series : chart.series) {
        xs.append_range(series.x);
        ys.append_range(series.y);
        ys.append_range(series.unsmoothed);
    }
    // An axis that nearly reaches 0 is not worth cutting.
    if (!ys.empty() && std::ranges::min(ys) > 0
        && std::ranges::min(ys) < 0.35 * std::ranges::max(ys))
        ys.push_back(0);
    const Lettering ticks{Qt::AlignRight, canvas.style().quiet(), false, 11};
    const Lettering centred{Qt::AlignHCenter, canvas.style().quiet(), false, 11};
    const QRectF xLabel = takeBottom(area, Canvas::lineHeight);
    const QRectF xTicks = takeBottom(area, Canvas::lineHeight);
    if (!chart.y.label.isEmpty())
        canvas.uprightText(takeLeft(area, Canvas::lineHeight), chart.y.label, {Qt::AlignHCenter});
    const Scale y(chart.y, ys, area.height() / 34);
    const QRectF yTicks = takeLeft(area, canvas.widest(y.labels(), ticks) + 7);
    area.setRight(area.right() - 8);
    Frame2d frame{area, Scale(chart.x, xs, area.width() / 55), y};

    canvas.text({area.left(), xLabel.top(), area.width(), xLabel.height()}, chart.x.label,
                {Qt::AlignHCenter});
    for (qsizetype i = 0; i < frame.x.labels().size(); ++i) {
        canvas.text({frame.across(frame.x.ticks()[i]) - 40, xTicks.top(), 80, xTicks.height()},
                    frame.x.labels()[i], centred);
    }
    for (qsizetype i = 0; i < y.labels().size(); ++i) {
        canvas.text({yTicks.left(), frame.down(y.ticks()[i]) - 8, yTicks.width() - 5, 16},
                    y.labels()[i], ticks);
    }
    return frame;
}

void addGrid(Plot &plot, const Frame2d &frame, const FigureStyle &style)
{
    const QRectF area = frame.area.adjusted(0, 0, -1, -1);
    for (const double tick : frame.x.ticks())
        plot.rule({frame.across(tick), area.top()}, {frame.across(tick), area.bottom()},
                  style.ink(0.09));
    for (const double tick : frame.y.ticks())
        plot.rule({area.left(), frame.down(tick)}, {area.right(), frame.down(tick)},
                  style.ink(0.09));
    plot.rule(area.topLeft(), area.bottomLeft(), style.ink(0.55));
    plot.rule(area.bottomLeft(), area.bottomRight(), style.ink(0.55));
}

void addSeries(Plot &plot, Canvas &canvas, const Frame2d &frame, const LineChart &chart,
               const Series &series, float width)
{
    QPolygonF stretch;
    const auto endStretch = [&] {
        if (stretch.size() == 1)
            plot.scene().markers.emplace_back().add(plot.at(stretch.front()), series.colour);
        plot.line(stretch, series.colour, width, series.dash);
        stretch.clear();
    };
    QPointF lastTip(-100, -100);
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        if (!frame.x.canShow(series.x[i]) || !frame.y.canShow(series.y[i])) {
            endStretch();
            continue;
        }
        const QPointF pixel(frame.across(series.x[i]), frame.down(series.y[i]));
        if (stretch.isEmpty() || (pixel - stretch.back()).manhattanLength() > 1.5
            || i + 1 == series.x.size())
            stretch << pixel;
        if ((pixel - lastTip).manhattanLength() < 6)
            continue;
        lastTip = pixel;
        const QString quantity = chart.y.label.isEmpty() ? chart.title : chart.y.label;
        canvas.map().hotspots.push_back(
            {{pixel - QPointF(6, 6), QSizeF(12, 12)},
             {series.name, chart.x.label + ": " + formatNumber(series.x[i]),
              quantity + ": " + formatNumber(series.y[i], 6)}});
    }
    endStretch();
}

} // namespace

void drawAxisBreak(Canvas &canvas, const QPointF &foot)
{
    const QPolygonF zigzag{{0, -3},     {0, -5},  {5, -7.5},
                           {-5, -11.5}, {0, -14}, {0, -axisBreakHeight}};
    canvas.painter().fillRect(
        QRectF(foot + QPointF(-2, -axisBreakHeight), QSizeF(5, axisBreakHeight - 3)),
        canvas.style().background);
    canvas.painter().setPen(QPen(canvas.style().text, 1.3));
    canvas.painter().drawPolyline(zigzag.translated(foot + QPointF(0.5, 0)));
}

std::vector<LegendEntry> LineChart::legend() const
{
    std::vector<LegendEntry> entries;
    entries.reserve(series.size());
    for (const Series &each : series)
        entries.push_back({.text = each.name, .colour = each.colour, .dash = each.dash});
    return entries;
}

void LineChart::operator()(Canvas &canvas, QRectF area) const
{
    canvas.takeTitle(area, title, subtitle);
    if (hasLegend)
        takeLegend(canvas, area, legend());
    const Frame2d frame = takeAxes(canvas, area, *this);
    Plot plot(frame.area);
    addGrid(plot, frame, canvas.style());
    if (cursor) {
        plot.rule({frame.across(*cursor), frame.area.top()},
                  {frame.across(*cursor), frame.area.bottom()}, canvas.style().ink(0.45));
    }
    for (const Series &each : series) {
        if (!each.unsmoothed.empty())
            addSeries(plot, canvas, frame, *this,
                      {each.name, mixed(canvas.style().background, each.colour, 0.28), Dash::Solid,
                       each.x, each.unsmoothed},
                      1);
    }
    for (const Series &each : series)
        addSeries(plot, canvas, frame, *this, each, 2);
    plot.draw(canvas);
    if (frame.y.isCut()) {
        drawAxisBreak(canvas, frame.area.bottomLeft());
        canvas.text({frame.area.left() - 25, frame.area.bottom() - 8, 20, 14}, "0",
                    {Qt::AlignRight, canvas.style().quiet(), false, 11});
    }
}

} // namespace shiftlab
