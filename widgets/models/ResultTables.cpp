#include "widgets/models/ResultTables.h"

#include "core/kinds/adaptation/MethodList.h"
#include "core/report/SummaryColumns.h"
#include "core/report/TaskTable.h"
#include "widgets/style/PlainText.h"

#include <ranges>

namespace shiftlab {
namespace {

Cell scoreCell(std::optional<double> score)
{
    return score ? Cell{qs(formatScore(score)), score} : Cell();
}

Cell countCell(int count)
{
    return {QString::number(count), count};
}

Cell methodCell(const MethodChoice &method)
{
    return {.text = qs(describe(method)), .toolTip = qs(formatParameters(method.parameters))};
}

Cell runCell(const RunResult &run)
{
    Cell cell = methodCell(run.spec.method);
    if (!run.name.empty() && run.name != run.spec.method.id)
        cell.text = qs(run.name) + ": " + cell.text;
    return cell;
}

Cell statusCell(const RunResult &run)
{
    const std::string remarks =
        run.status == RunStatus::Failed ? run.message : joined(run.log.notes, "; ");
    const bool isNoted = run.status == RunStatus::Done && !remarks.empty();
    Cell cell{.text = qs(isNoted ? counted(std::ssize(run.log.notes), "note") : nameOf(run.status)),
              .toolTip = qs(remarks),
              .exported = qs(nameOf(run.status) + (remarks.empty() ? "" : ": " + remarks))};
    if (run.status != RunStatus::Done)
        cell.emphasis =
            run.status == RunStatus::Failed ? Cell::Emphasis::Error : Cell::Emphasis::Quiet;
    return cell;
}

Cell summaryCell(const SummaryCell &cell, bool showsSpread)
{
    using enum Cell::Emphasis;
    const QString spread = cell.spread ? qs(" ± " + formatScore(cell.spread)) : "";
    const QString mark = !cell.isClear ? "" : cell.isLoss ? "▼ " : "▲ ";
    const QString text = cell.isLoss ? qs(cell.text).replace('-', u'−') : qs(cell.text);
    return {mark + text + (showsSpread ? spread : ""), cell.number,
            cell.spread ? text + spread : qs(cell.detail),
            cell.isBest     ? Best
            : !cell.isClear ? None
            : cell.isLoss   ? Error
                            : Good};
}

/// A crowded table keeps each task's spread for its tooltip.
CellTable cellTableOf(const std::vector<SummaryColumn> &columns, bool isCrowded)
{
    CellTable table{.rows = std::vector<CellRow>(columns.front().cells.size())};
    for (const SummaryColumn &column : columns) {
        table.headers << qs(column.heading).replace(" (95%", "\n(95%")
                             + (column.samples > 0 ? '\n' + QString::number(column.samples) : "");
        table.headerTips << qs(column.help);
        for (auto [row, cell] : std::views::zip(table.rows, column.cells))
            row.cells.push_back(summaryCell(cell, !isCrowded || !column.task));
    }
    return table;
}

CellTable gainsTable(const std::vector<SummaryRow> &rows)
{
    std::vector<SummaryColumn> columns = summaryColumns(rows);
    std::erase_if(columns, [](const SummaryColumn &column) {
        return column.task || column.isEmpty() || column.heading == "Spread";
    });
    const auto controls = std::ranges::find(columns, "Control", &SummaryColumn::heading);
    for (std::size_t i = 0; controls != columns.end() && i < rows.size(); ++i) {
        const SummaryRow &row = rows[i];
        if (!row.gain && row.variant.empty() && findMethod(row.method.id)
            && matchedControl(row.method) != row.method)
            controls->cells[i].text = "not run";
    }
    return cellTableOf(columns, false);
}

} // namespace

QString taskText(const Task &task)
{
    return qs(task.title());
}

CellTable runTable(const KindInfo &kind, const std::vector<SharedRun> &runs)
{
    CellTable table{{"Run", "Method"}};
    for (const Role &role : kind.roles)
        table.headers << capitalised(qs(role.name));
    table.headers << "Conditions" << "Trial";
    const auto scores = shownScores(kind, runs);
    for (const auto &[key, heading] : scores)
        table.headers << qs(heading);
    const bool hasSamples =
        std::ranges::any_of(runs, [](const SharedRun &run) { return run->accuracy().has_value(); });
    if (hasSamples)
        table.headers << "Samples";
    table.headers << "Seconds" << "Status";

    for (const SharedRun &run : runs) {
        const RunSpec &spec = run->spec;
        std::vector<Cell> cells{countCell(run->id), runCell(*run)};
        for (const Role &role : kind.roles)
            cells.push_back({qs(describeRole(spec.task, role.side))});
        cells.insert(cells.end(), {{qs(describe(spec.conditions))}, countCell(spec.trial)});
        for (const auto &[key, heading] : scores)
            cells.push_back(scoreCell(scoreOf(run->scores, key)));
        if (hasSamples)
            cells.push_back({qs(formatSamples(*run)), scoredSamples(*run)});
        cells.insert(cells.end(),
                     {{QString::number(run->seconds, 'f', 2), run->seconds}, statusCell(*run)});
        table.rows.push_back({run->id, std::move(cells)});
    }
    return table;
}

Summaries summariesOf(const std::vector<SharedRun> &runs)
{
    const auto groups = scoredRowsByKind(summarise(runs));
    if (groups.empty())
        return {};
    const std::vector<SummaryRow> &rows = groups.front();
    const TaskTable table = taskTable(rows, TaskNaming::ByRoom);
    QStringList notes{qs(table.note)};
    if (std::ranges::any_of(table.scores,
                            [](const SummaryColumn &column) { return column.samples > 0; }))
        notes << QObject::tr("Under each task: its scored samples.");
    if (!table.gains.empty())
        notes << QObject::tr("▲▼ The 95 % interval excludes 0.");
    return {qs(table.score) + ", %", cellTableOf(table.columns(), table.scores.size() > 4),
            notes.join(' ').trimmed(), gainsTable(rows)};
}

CellTable replayTable(std::vector<Replay> replays)
{
    std::ranges::stable_partition(replays, std::not_fn(&Replay::isSame));
    CellTable table{{"Run", "Method", "Task", "Saved", "Again", "Outcome"}};
    for (const Replay &replay : replays) {
        const RunResult &run = *replay.original;
        const Cell outcome{.text = qs(replay.outcome()),
                           .toolTip = qs(replay.problem),
                           .emphasis =
                               replay.isSame() ? Cell::Emphasis::None : Cell::Emphasis::Error};
        table.rows.push_back({run.id,
                              {countCell(run.id),
                               runCell(run),
                               {taskText(run.spec.task)},
                               scoreCell(mainScore(run.spec.method.id, run.scores)),
                               scoreCell(replay.score),
                               outcome}});
    }
    return table;
}

} // namespace shiftlab
