#include "widgets/views/results/ResultFigures.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/charts/BarChart.h"
#include "widgets/views/charts/HeatMap.h"
#include "widgets/views/charts/Legend.h"
#include "widgets/views/common/Spaces.h"

namespace shiftlab {
namespace {

template <typename Chart>
void drawAll(Canvas &canvas, const QRectF &area, const std::vector<Chart> &charts, double aspect)
{
    const std::vector<QRectF> cells = gridOf(area, charts.size(), aspect);
    for (std::size_t i = 0; i < cells.size(); ++i)
        charts[i](canvas, cells[i]);
}

QString signedPoints(double gain)
{
    return QString::asprintf(gain == 0 ? "%.1f" : "%+.1f", gain).replace('-', u'−');
}

} // namespace

Content confusionContent(const std::vector<ScoredRun> &runs,
                         std::optional<std::array<int, 3>> marked, const QString &caption)
{
    std::vector<HeatMap> maps;
    DataTable table{{"run", "true", "predicted", "samples"}};
    for (const auto &[title, accuracy, samples, confusion] : runs) {
        HeatMap map{.title = title,
                    .figure = formatScored(accuracy, samples),
                    .rowsLabel = QObject::tr("true class"),
                    .columnsLabel = QObject::tr("predicted class"),
                    .square = true,
                    .id = int(maps.size())};
        const Strings &names = confusion.classNames();
        for (const std::string &name : names)
            map.rows << qs(name);
        map.columns = map.rows;
        for (const auto &[cell, rows] : confusion.cells()) {
            const auto [truth, predicted] = cell;
            const Index size = confusion.classSize(truth);
            map.cells.push_back({truth,
                                 predicted,
                                 double(rows.size()) / double(size),
                                 QString::number(rows.size()),
                                 {QObject::tr("%1 of %2").arg(rows.size()).arg(size),
                                  QObject::tr("Class: %1").arg(map.rows[truth]),
                                  QObject::tr("Predicted: %1").arg(map.rows[predicted])},
                                 marked == std::array{*map.id, truth, predicted}});
            table.push_back(
                {title.toStdString(), names[truth], names[predicted], std::to_string(rows.size())});
        }
        maps.push_back(std::move(map));
    }
    const Figure figure = [maps = std::make_shared<const decltype(maps)>(std::move(maps)),
                           caption](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeColourScale(canvas, area, {QObject::tr("Share of the true class"), "0", "100 %"});
        drawAll(canvas, area, *maps, 0.9);
    };
    return {figure, [table = std::move(table)] { return table; }, {}, {runs.size(), 1, 230, 300}};
}

Content gainContent(const std::vector<std::pair<ScoredRun, ScoredRun>> &pairs,
                    const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    std::vector<BarChart> charts;
    std::vector<double> gains;
    DataTable table{{"run", "class", "accuracy", "accuracy with no adaptation", "gain", "control"}};
    for (const auto &[method, control] : pairs) {
        const double overall = method.accuracy - control.accuracy;
        BarChart &chart = charts.emplace_back(
            method.title, QObject::tr("%1 (n = %2)").arg(signedPoints(overall)).arg(method.samples),
            QObject::tr("points over %1").arg(control.title));
        for (const std::string &name : method.confusion.classNames()) {
            const std::optional<double> after = method.confusion.accuracyOf(name);
            const std::optional<double> before = control.confusion.accuracyOf(name);
            if (!after || !before)
                continue;
            const double gain = gains.emplace_back(*after - *before);
            chart.bars.push_back(
                {qs(name),
                 gain,
                 signedPoints(gain),
                 gain >= 0 ? style.source : style.bad,
                 {QObject::tr("From %1 to %2").arg(formatPercent(before), formatPercent(after))}});
            table.push_back({method.title.toStdString(), name, formatReal(*after),
                             formatReal(*before), formatReal(gain), control.title.toStdString()});
        }
    }
    for (BarChart &chart : charts)
        chart.alsoCovers = gains;
    const Figure figure = [charts, caption](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        drawAll(canvas, area, charts, 0.6);
    };
    const std::size_t classes = std::max(charts.front().bars.size(), 4UZ);
    return {figure, [table] { return table; }, {}, {charts.size(), 13.0 / double(classes), 200}};
}

} // namespace shiftlab
