#include "widgets/models/ResultTables.h"

#include "core/kinds/adaptation/MethodList.h"
#include "core/report/SummaryColumns.h"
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
    if (!run.name.empty())
        cell.text = qs(run.name) + ": " + cell.text;
    return cell;
}

Cell statusCell(const RunResult &run)
{
    const std::string remarks =
        run.status == RunStatus::Failed ? run.message : joined(run.log.notes, "; ");
    Cell cell{.text = qs(nameOf(run.status) + (remarks.empty() ? "" : ": " + remarks)),
              .toolTip = qs(remarks)};
    if (run.status != RunStatus::Done)
        cell.emphasis =
            run.status == RunStatus::Failed ? Cell::Emphasis::Error : Cell::Emphasis::Quiet;
    return cell;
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
        table.headers << qs(role.name.substr(0, 1)).toUpper() + qs(role.name.substr(1));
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

CellTable summaryTable(const std::vector<SharedRun> &runs)
{
    const std::vector<SummaryRow> rows = summarise(runs);
    CellTable table{.rows = std::vector<CellRow>(rows.size())};
    for (const SummaryColumn &column : summaryColumns(rows)) {
        if (std::ranges::all_of(column.cells, &std::string::empty, &SummaryCell::text))
            continue;
        table.headers << (column.task ? taskText(*column.task).replace(" → ", "\n→ ")
                                      : qs(column.heading).replace(" (", "\n("));
        for (auto [row, cell] : std::views::zip(table.rows, column.cells)) {
            row.cells.push_back({qs(cell.text), cell.number, qs(column.help),
                                 cell.isBest   ? Cell::Emphasis::Strong
                                 : cell.isLoss ? Cell::Emphasis::Error
                                               : Cell::Emphasis::None});
        }
    }
    const qsizetype gains = table.headers.indexOf("Verdict") - 1;
    for (auto [row, summary] : std::views::zip(table.rows, rows)) {
        row.cells.front().toolTip = methodCell(summary.method).toolTip;
        if (gains > 0 && !summary.gain && summary.variant.empty() && summary.conditions.adaptation()
            && findMethod(summary.method.id) && matchedControl(summary.method) != summary.method)
            row.cells[gains] = {
                "control not run", {}, row.cells[gains].toolTip, Cell::Emphasis::Quiet};
    }
    return table;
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

QString runDetails(const RunResult &run)
{
    const RunSpec &spec = run.spec;
    Strings lines{fmt::format("Run {}: {}, seed {}. {}", run.id, spec.method.id, spec.seed,
                              formatParameters(spec.method.parameters))};
    if (run.status == RunStatus::Failed)
        lines.push_back("Failed: " + run.message);
    for (const std::string &note : run.log.notes)
        lines.push_back("Note: " + note);
    return qs(joined(lines, "\n"));
}

} // namespace shiftlab
