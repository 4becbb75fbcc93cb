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

QString methodTitle(const SummaryRow &row, const std::vector<SummaryRow> &summary)
{
    const bool conditionsVary = std::ranges::any_of(
        summary, [&](const SummaryRow &other) { return other.conditions != row.conditions; });
    return qs(row.title() + (conditionsVary ? ", " + describe(row.conditions) : ""));
}

} // namespace

Content confusionContent(const std::vector<ScoredRun> &runs,
                         std::optional<std::array<int, 3>> marked, const QString &caption)
{
    std::vector<HeatMap> maps;
    DataTable table{{"run", "true", "predicted", "samples"}};
    for (const auto &[title, accuracy, confusion] : runs) {
        HeatMap map{.title = title,
                    .figure = formatPercent(accuracy),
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
    return {figure, [table = std::move(table)] { return table; }};
}

Content gainContent(const std::vector<std::pair<ScoredRun, ScoredRun>> &pairs,
                    const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    std::vector<BarChart> charts;
    std::vector<double> gains;
    DataTable table{{"run", "class", "accuracy", "accuracy with no adaptation", "gain"}};
    for (const auto &[method, control] : pairs) {
        const double overall = method.accuracy - control.accuracy;
        BarChart &chart = charts.emplace_back(method.title, signedPoints(overall),
                                              QObject::tr("points of accuracy over no adaptation"));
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
                             formatReal(*before), formatReal(gain)});
        }
    }
    for (BarChart &chart : charts)
        chart.alsoCovers = gains;
    const Figure figure = [charts, caption](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        drawAll(canvas, area, charts, 0.6);
    };
    return {figure, [table] { return table; }};
}

Content heatMapContent(const std::vector<SummaryRow> &summary)
{
    std::set<Task> tasks;
    for (const SummaryRow &row : summary) {
        for (const auto &[task, scores] : row.byTask) {
            if (scoreOf(scores, accuracyScore))
                tasks.insert(task);
        }
    }
    if (tasks.empty())
        return Content::saying(
            QObject::tr("Run a method on a labelled target to see its accuracy."));
    HeatMap map{.title = QObject::tr("Accuracy by task and method")};
    for (const Task &task : tasks)
        map.rows << taskText(task);
    if (tasks.size() > 1)
        map.rows << QObject::tr("Mean");

    DataTable table{{"method", "source", "target", "accuracy"}};
    std::vector<double> best(map.rows.size());
    for (const SummaryRow &method : summary) {
        const int column = int(map.columns.size());
        map.columns << methodTitle(method, summary);
        const auto add = [&](int row, double accuracy) {
            map.cells.push_back({row,
                                 column,
                                 accuracy,
                                 qs(formatScore(accuracy)),
                                 {map.columns[column], map.rows[row], formatPercent(accuracy)}});
            best[row] = std::max(best[row], accuracy);
        };
        std::size_t scoredTasks = 0;
        for (const auto &[task, scores] : method.byTask) {
            if (const auto accuracy = scoreOf(scores, accuracyScore)) {
                add(int(std::distance(tasks.begin(), tasks.find(task))), *accuracy);
                table.push_back({map.columns[column].toStdString(), task.source(), task.target(),
                                 formatReal(*accuracy)});
                ++scoredTasks;
            }
        }
        if (tasks.size() > 1 && scoredTasks == tasks.size())
            add(int(tasks.size()), *scoreOf(method.scores, accuracyScore));
    }
    const double low = std::ranges::min(map.cells, {}, &HeatCell::shade).shade;
    const double high = std::ranges::max(best);
    for (HeatCell &cell : map.cells) {
        cell.marked = cell.shade == best[cell.row];
        cell.shade = high > low ? (cell.shade - low) / (high - low) : 1;
    }
    const Figure figure = [map, low, high](Canvas &canvas, QRectF area) {
        canvas.takeCaption(
            area,
            QObject::tr("Means over trials, with each row's best in bold. A method has a mean "
                        "only if it ran every task."));
        takeColourScale(canvas, area,
                        {QObject::tr("Accuracy"), formatPercent(low), formatPercent(high)});
        map(canvas, area);
    };
    return {figure, [table] { return table; }};
}

} // namespace shiftlab
