#include "widgets/models/ResultTables.h"

#include "core/experiment/Summary.h"
#include "widgets/style/PlainText.h"

#include <ranges>
#include <set>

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

Cell gainCell(const std::optional<Gain> &gain)
{
    if (!gain)
        return {};
    return {.text = qs(fmt::format("{}  {}", formatGain(*gain), gain->verdict())),
            .toolTip =
                "Points over the same classifier with no adaptation, and their 95 % interval",
            .emphasis = gain->mean < 0 ? Cell::Emphasis::Error : Cell::Emphasis::None};
}

/// Bold if it leads the rows that it can be compared with; `scoreFor` is empty for the others.
Cell rankedCell(const SummaryRow &row, const std::vector<SummaryRow> &rows, auto scoreFor)
{
    Cell cell = scoreCell(scoreFor(row));
    int rivals = 0;
    for (const SummaryRow &other : rows) {
        if (row.variant == "oracle" || other.variant == "oracle" || &other == &row
            || other.conditions != row.conditions || !scoreFor(other))
            continue;
        if (scoreFor(other) > cell.number)
            return cell;
        ++rivals;
    }
    if (rivals > 0)
        cell.emphasis = Cell::Emphasis::Strong;
    return cell;
}

} // namespace

QString taskText(const Task &task)
{
    return qs(task.source + " → " + task.target);
}

CellTable runTable(const ExperimentKind &kind, const std::vector<SharedRun> &runs)
{
    CellTable table{{"Run", "Method"}};
    for (const Role &role : kind.roles)
        table.headers << qs(role.name.substr(0, 1)).toUpper() + qs(role.name.substr(1));
    table.headers << "Conditions" << "Trial";
    for (const auto &[key, heading] : kind.scores)
        table.headers << qs(heading);
    table.headers << "Seconds" << "Status";

    for (const SharedRun &run : runs) {
        const RunSpec &spec = run->spec;
        std::vector<Cell> cells{countCell(run->id), runCell(*run)};
        for (const Role &role : kind.roles)
            cells.push_back({qs(spec.task.*role.member)});
        cells.insert(cells.end(),
                     {{qs(describe(spec.conditions, spec.method))}, countCell(spec.trial)});
        for (const auto &[key, heading] : kind.scores)
            cells.push_back(scoreCell(scoreOf(run->scores, key)));
        cells.insert(cells.end(),
                     {{QString::number(run->seconds, 'f', 2), run->seconds}, statusCell(*run)});
        table.rows.push_back({run->id, std::move(cells)});
    }
    return table;
}

CellTable summaryTable(const std::vector<SharedRun> &runs)
{
    const std::vector<SummaryRow> rows = summarise(runs);
    std::set<Task> tasks;
    for (const SummaryRow &row : rows)
        tasks.insert_range(std::views::keys(row.byTask));

    CellTable table{{"Method", "Conditions", "Runs", "Mean", "Spread"}};
    const bool hasGains =
        std::ranges::any_of(rows, [](const SummaryRow &row) { return row.gain.has_value(); });
    if (hasGains)
        table.headers << "Gain over control";
    for (const Task &task : tasks)
        table.headers << qs(task.source + "\n→ " + task.target);
    for (const SummaryRow &row : rows) {
        const auto meanOnSameTasks = [&](const SummaryRow &other) {
            const bool same =
                std::ranges::equal(std::views::keys(row.byTask), std::views::keys(other.byTask));
            return same ? mainScore(other.method.id, other.scores) : std::nullopt;
        };
        std::vector<Cell> cells{methodCell(row.method),
                                {qs(describe(row.conditions, row.method))},
                                countCell(row.runCount),
                                rankedCell(row, rows, meanOnSameTasks),
                                scoreCell(row.spread)};
        cells.front().text = qs(row.title());
        cells.back().toolTip = "The standard deviation of the mean over trials";
        if (hasGains)
            cells.push_back(gainCell(row.gain));
        for (const Task &task : tasks)
            cells.push_back(rankedCell(
                row, rows, [&](const SummaryRow &other) { return other.scoreOn(task); }));
        table.rows.push_back({.cells = std::move(cells)});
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
