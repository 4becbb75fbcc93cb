#include "core/report/SummaryColumns.h"

#include "core/analysis/Proportion.h"
#include "core/run/Registry.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

SummaryCell scoreCell(std::optional<double> score)
{
    return {score ? formatScore(score) : "", score};
}

Index samplesOf(const SummaryRow &row, const std::optional<Task> &task)
{
    if (task)
        return row.samples.contains(*task) ? row.samples.at(*task) : 0;
    return std::ranges::fold_left(row.samples | std::views::values, Index(0), std::plus());
}

bool isFew(Index samples)
{
    return samples > 0 && samples < fewSamples;
}

/// With its interval, if the samples are few.
SummaryCell taskCell(const SummaryRow &row, const Task &task)
{
    SummaryCell cell = scoreCell(row.scoreOn(task));
    if (row.spreadByTask.contains(task))
        cell.spread = row.spreadByTask.at(task);
    if (const Index samples = samplesOf(row, task); cell.number && isFew(samples)) {
        const Range range = proportionOf(*cell.number, samples);
        cell.text += fmt::format(" ({:.0f} to {:.0f})", range.low, range.high);
    }
    return cell;
}

/// Scores compete under the same conditions, and means on the same tasks too. An oracle has seen
/// the answers, so it does not compete, and a few samples name no winner.
void markBest(SummaryColumn &column, const std::vector<SummaryRow> &rows)
{
    std::map<std::pair<Conditions, std::vector<Task>>, std::vector<SummaryCell *>> contests;
    for (auto [row, cell] : std::views::zip(rows, column.cells)) {
        if (!cell.number || row.variant == "oracle" || isFew(samplesOf(row, column.task)))
            continue;
        const auto tasks = column.task
                               ? std::vector<Task>()
                               : std::views::keys(row.byTask) | std::ranges::to<std::vector>();
        contests[{row.conditions, tasks}].push_back(&cell);
    }
    for (const std::vector<SummaryCell *> &rivals : contests | std::views::values) {
        const auto best = std::ranges::max(rivals, {}, &SummaryCell::number)->number;
        for (SummaryCell *cell : rivals)
            cell->isBest = rivals.size() > 1 && cell->number == best;
    }
}

} // namespace

SummaryCell gainCell(const std::optional<Gain> &gain)
{
    if (!gain)
        return {};
    return {.text = formatGain(*gain),
            .isLoss = gain->mean < 0,
            .isClear = gain->low > 0 || gain->high < 0};
}

SummaryColumn meanColumn(const std::vector<SummaryRow> &rows)
{
    SummaryColumn column{"Mean", "The mean over tasks"};
    for (const SummaryRow &row : rows) {
        SummaryCell &cell =
            column.cells.emplace_back(scoreCell(mainScore(row.method.id, row.scores)));
        cell.spread = cell.number ? row.spread : std::nullopt;
    }
    markBest(column, rows);
    return column;
}

std::vector<SummaryColumn> taskColumns(const std::vector<SummaryRow> &rows)
{
    std::set<Task> tasks;
    for (const SummaryRow &row : rows)
        tasks.insert_range(std::views::keys(row.byTask));
    std::vector<SummaryColumn> columns;
    for (const Task &task : tasks) {
        SummaryColumn &column =
            columns.emplace_back(SummaryColumn{.heading = task.title(" to "), .task = task});
        for (const SummaryRow &row : rows) {
            column.cells.push_back(taskCell(row, task));
            if (const Index samples = samplesOf(row, task); samples > 0)
                column.samples = column.samples == 0 ? samples : std::min(column.samples, samples);
        }
        markBest(column, rows);
    }
    return columns;
}

std::vector<SummaryColumn> summaryColumns(const std::vector<SummaryRow> &rows)
{
    std::vector<SummaryColumn> columns;
    const auto add = [&](SummaryColumn column,
                         const std::function<SummaryCell(const SummaryRow &)> &cellOf) {
        std::ranges::transform(rows, std::back_inserter(column.cells), cellOf);
        columns.push_back(std::move(column));
    };
    using Row = const SummaryRow &;
    add({"Method"}, [](Row row) { return SummaryCell{row.title()}; });
    add({"Conditions"}, [](Row row) { return SummaryCell{describe(row.conditions)}; });
    add({"Runs"}, [](Row row) { return SummaryCell{std::to_string(row.runCount), row.runCount}; });
    add({"Samples", "The target samples that were scored, over all tasks"}, [](Row row) {
        const Index samples = samplesOf(row, std::nullopt);
        return samples > 0 ? SummaryCell{std::to_string(samples), samples} : SummaryCell();
    });
    columns.push_back(meanColumn(rows));
    add({"Spread", "The standard deviation of the mean over trials"},
        [](Row row) { return scoreCell(row.spread); });
    add({"Balanced", "The mean of the classes' accuracies"},
        [](Row row) { return scoreCell(scoreOf(row.scores, balancedAccuracyScore)); });
    if (std::ranges::any_of(rows, [](Row row) { return row.scores.contains(hScore); })) {
        add({"H-score", "The harmonic mean of the accuracies on known and on unknown classes"},
            [](Row row) { return scoreCell(scoreOf(row.scores, hScore)); });
    }
    add({"Control", "The method that the gain is measured against"},
        [](Row row) { return SummaryCell{row.gain ? methodNamed(row.gain->control).name : ""}; });
    add({"Gain over control (95% interval)", "Points over the same classifier with no adaptation, "
                                             "if that was run: add matched controls"},
        [](Row row) { return gainCell(row.gain); });
    add({"Verdict"},
        [](Row row) { return SummaryCell{std::string(row.gain ? row.gain->verdict() : "")}; });
    if (std::ranges::any_of(rows, [](Row row) { return row.gainOverBaseline.has_value(); })) {
        add({"Gain over Baseline (95% interval)",
             "Points over the best that can be done with no adaptation"},
            [](Row row) { return gainCell(row.gainOverBaseline); });
    }

    columns.append_range(taskColumns(rows));
    return columns;
}

} // namespace shiftlab
