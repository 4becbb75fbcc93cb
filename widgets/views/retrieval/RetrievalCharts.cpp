#include "widgets/views/retrieval/RetrievalCharts.h"

#include "core/kinds/retrieval/Retrieval.h"
#include "widgets/views/charts/LineChart.h"
#include "widgets/views/common/Spaces.h"

namespace shiftlab {
namespace {

Series &addSeries(LineChart &chart, const QString &name)
{
    const int index = int(chart.series.size());
    return chart.series.emplace_back(name, FigureStyle::current().series(index), Dash(index % 3));
}

Content contentOf(const std::vector<LineChart> &charts, const QString &caption)
{
    const Figure figure = [charts, caption](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeLegend(canvas, area, charts.front().legend());
        takeBottom(area, 4);
        const std::vector<QRectF> cells = gridOf(area, charts.size(), 1.2);
        for (std::size_t i = 0; i < cells.size(); ++i)
            charts[i](canvas, cells[i]);
    };
    const auto data = [charts] {
        DataTable table{{"series", charts.front().x.label.toStdString(), "measure", "value"}};
        for (const LineChart &chart : charts) {
            for (const Series &series : chart.series) {
                for (const auto [x, y] : std::views::zip(series.x, series.y))
                    table.push_back({series.name.toStdString(), formatReal(x),
                                     chart.y.label.toStdString(), formatReal(y)});
            }
        }
        return table;
    };
    return {figure, data, {}, {charts.size(), 1.5, 260, lengthOf(charts.front().legend())}};
}

} // namespace

Content precisionRecallContent(const std::vector<RankedRun> &runs, const QString &caption)
{
    LineChart chart{.title = QObject::tr("Mean precision at each recall"),
                    .x = {QObject::tr("recall (%)")},
                    .y = {QObject::tr("precision (%)")},
                    .hasLegend = false};
    for (const RankedRun &each : runs) {
        const std::optional<double> map = scoreOf(each.run->scores, mapScore);
        if (!map)
            continue;
        Series &series =
            addSeries(chart, QObject::tr("%1, mAP %2").arg(each.title, formatPercent(map)));
        const Matrix &curve = *each.rankings.precisionByRecall;
        for (Index step = 1; step < curve.size(); ++step) {
            series.x.push_back(100 * double(step) / double(curve.size() - 1));
            series.y.push_back(100 * curve(step));
        }
    }
    return contentOf({chart}, caption);
}

Content rankContent(const RankSweep &sweep, const std::vector<RankedRun> &others,
                    const QString &caption)
{
    const Axis rank{.label = QObject::tr("rank"), .logarithmic = true};
    LineChart quality{QObject::tr("Quality"), rank, {QObject::tr("mAP (%)")}};
    LineChart time{QObject::tr("Time to index"), rank, {QObject::tr("seconds"), true}};
    quality.hasLegend = time.hasLegend = false;
    for (const auto &[name, points] : sweep.lines) {
        Series &maps = addSeries(quality, name);
        Series &times = addSeries(time, name);
        for (const RankSweep::Point &point : points) {
            times.x.push_back(point.rank);
            times.y.push_back(point.seconds);
            if (point.map) {
                maps.x.push_back(point.rank);
                maps.y.push_back(*point.map);
            }
        }
    }
    if (quality.series.front().x.empty())
        return contentOf({time}, caption);
    const std::vector<double> &ranks = time.series.front().x;
    for (const RankedRun &other : others) {
        if (const std::optional<double> map = scoreOf(other.run->scores, mapScore)) {
            Series &level = addSeries(quality, other.title);
            level.x = {ranks.front(), ranks.back()};
            level.y = {*map, *map};
        }
    }
    return contentOf({quality, time}, caption);
}

} // namespace shiftlab
