#include "widgets/views/results/WinnersFigure.h"

#include "core/report/TaskTable.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/charts/HeatMap.h"
#include "widgets/views/charts/Legend.h"

namespace shiftlab {

namespace {

/// The scale ends this many points behind, so that one weak method does not flatten it.
constexpr double farBehind = 10;

QString samplesTextOf(const TaskTable &table)
{
    Indices counts;
    for (const SummaryColumn &column : table.scores) {
        if (column.samples > 0)
            counts.push_back(column.samples);
    }
    if (counts.empty())
        return {};
    const auto [fewest, most] = std::ranges::minmax(counts);
    return fewest == most ? QObject::tr(" n = %1.").arg(most)
                          : QObject::tr(" n = %1 to %2 a task.").arg(fewest).arg(most);
}

} // namespace

Content winnersContent(const std::vector<SummaryRow> &summary)
{
    const auto groups = scoredRowsByKind(summary);
    if (groups.empty())
        return Content::saying(
            QObject::tr("Run a method on a labelled target to see its accuracy."));
    const std::vector<SummaryRow> &rows = groups.front();
    const TaskTable table = taskTable(rows, TaskNaming::ByRoom);

    HeatMap map{.title = QObject::tr("%1 by method and task, %").arg(qs(table.score))};
    for (const SummaryCell &method : table.methods.cells)
        map.rows << qs(method.text);
    DataTable data{{"method", "source", "target", lowerCase(table.score)}};
    for (const SummaryColumn &column : table.scores) {
        // An oracle has seen the answers, so it sets no mark for the others.
        double best = 0;
        for (const auto &[row, cell] : std::views::zip(rows, column.cells))
            best = std::max(best, row.variant == "oracle" ? 0 : cell.number.value_or(0));
        for (int row = 0; row < map.rows.size(); ++row) {
            const SummaryCell &cell = column.cells[row];
            if (!cell.number)
                continue;
            const double behind = std::max(0.0, best - *cell.number);
            QStringList tip{map.rows[row], qs(column.help),
                            QObject::tr("%1 %, %2 behind the best")
                                .arg(qs(cell.text), qs(formatScore(behind)))};
            if (column.samples > 0)
                tip << qs(counted(column.samples, "sample"));
            map.cells.push_back({row, int(map.columns.size()), 1 - behind / farBehind,
                                 qs(formatScore(cell.number)), tip, cell.isBest});
            if (column.task)
                data.push_back({table.methods.cells[row].text, column.task->source(),
                                column.task->target(), formatReal(*cell.number)});
        }
        map.columns << qs(column.heading);
    }

    const Figure figure = [map, caption = (qs(table.note) + samplesTextOf(table)
                                           + QObject::tr(" Each task's best is in bold."))
                                              .trimmed()](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeColourScale(
            canvas, area,
            {QObject::tr("Points behind the best"), QObject::tr("%1+").arg(farBehind), "0"});
        map(canvas, area);
    };
    return {figure,
            [data] { return data; },
            {},
            {.aspect = std::clamp(26.0 / double(map.rows.size()), 1.2, 4.0), .legendLength = 300}};
}

} // namespace shiftlab
