#include "widgets/views/results/TrainingFigure.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/charts/LineChart.h"

#include <numeric>

namespace shiftlab {

namespace {

/// Whether it is long, and turns at a quarter of its steps, as a loss on random batches does.
bool isNoisy(const std::vector<double> &values)
{
    std::size_t turns = 0;
    for (const auto &[before, at, after] : values | std::views::adjacent<3>)
        turns += (at - before) * (after - at) < 0 ? 1 : 0;
    return values.size() >= 40 && 4 * turns > values.size();
}

/// Centred, over a twentieth of the steps. The window narrows at the ends, so they stay in place.
std::vector<double> movingAverageOf(const std::vector<double> &values)
{
    std::vector<double> sums{0};
    std::partial_sum(values.begin(), values.end(), std::back_inserter(sums));
    const std::size_t reach = std::max(2UZ, values.size() / 40);
    std::vector<double> means;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t first = i - std::min(i, reach);
        const std::size_t end = std::min(values.size(), 2 * i - first + 1);
        means.push_back((sums[end] - sums[first]) / double(end - first));
    }
    return means;
}

LineChart &chartTitled(std::vector<LineChart> &charts, const QString &title,
                       const QString &subtitle)
{
    const auto found = std::ranges::find_if(charts, [&](const LineChart &chart) {
        return chart.title == title && chart.subtitle == subtitle;
    });
    if (found != charts.end())
        return *found;
    return charts.emplace_back(LineChart{.title = title,
                                         .x = {.label = QObject::tr("step"), .whole = true},
                                         .hasLegend = false,
                                         .subtitle = subtitle});
}

DataTable curvesTable(const std::vector<Training> &trainings)
{
    DataTable table{{"run", "term", "step", "value"}};
    for (const Training &training : trainings) {
        for (const Curve &curve : training.curves) {
            for (std::size_t step = 0; step < curve.values.size(); ++step)
                table.push_back({training.title.toStdString(), curve.name, std::to_string(step),
                                 formatReal(curve.values[step])});
        }
    }
    return table;
}

} // namespace

Content trainingContent(const std::vector<Training> &trainings, bool logarithmic, bool smooths,
                        const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    const bool methodsVary = std::ranges::any_of(
        trainings, [&](const Training &each) { return each.method != trainings.front().method; });
    std::vector<LineChart> charts;
    std::vector<LegendEntry> legend;
    std::map<QString, int> linesOfMethod;
    bool isSmoothed = false;
    for (const auto &[title, method, curves] : trainings) {
        legend.push_back({.text = title,
                          .colour = style.series(int(legend.size())),
                          .dash = Dash(linesOfMethod[method]++ % 3)});
        for (const Curve &curve : curves) {
            const QString term = qs(curve.name);
            LineChart &chart = chartTitled(charts, capitalised(term), methodsVary ? method : "");
            chart.y.logarithmic = logarithmic || term.contains("gradient");
            Series &series =
                chart.series.emplace_back(title, legend.back().colour, legend.back().dash,
                                          std::vector<double>(curve.values.size()), curve.values);
            std::ranges::iota(series.x, 0);
            if (smooths && isNoisy(curve.values)) {
                series.unsmoothed = std::exchange(series.y, movingAverageOf(curve.values));
                isSmoothed = true;
            }
        }
    }
    const QString smoothing = QObject::tr(
        " Bold lines over faint ones are moving averages over a twentieth of the steps.");
    const Figure figure = [charts, legend, caption = isSmoothed ? caption + smoothing : caption](
                              Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeLegend(canvas, area, legend);
        takeBottom(area, 4);
        const std::vector<QRectF> cells = gridOf(area, charts.size(), 1.5);
        for (std::size_t i = 0; i < cells.size(); ++i)
            charts[i](canvas, cells[i]);
    };
    return {figure,
            [trainings] { return curvesTable(trainings); },
            {},
            {charts.size(), 1.5, 170, lengthOf(legend)}};
}

} // namespace shiftlab
