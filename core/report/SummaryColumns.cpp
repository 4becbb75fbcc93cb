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
    Index total = 0;
    for (const auto &[own, samples] : row.samples)
        total += !task || own == *task ? samples : 0;
    return total;
}

bool isFew(Index samples)
{
    return samples > 0 && samples < fewSamples;
}

/// With its interval, if the samples are few.
SummaryCell taskCell(const SummaryRow &row, const Task &task)
{
    SummaryCell cell = scoreCell(row.scoreOn(task));
    if (const Index samples = samplesOf(row, task); cell.number && isFew(samples)) {
        const Range range = proportionOf(*cell.number, samples);
        cell.text += fmt::format(" ({:.0f} to {:.0f})", range.low, range.high);
    }
    return cell;
}

SummaryCell gainCell(const std::optional<Gain> &gain)
{
    return gain ? SummaryCell{.text = formatGain(*gain), .isLoss = gain->mean < 0} : SummaryCell();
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

std::vector<SummaryColumn> summaryColumns(const std::vector<SummaryRow> &rows)
{
    std::vector<SummaryColumn> columns;
    const auto add =
        [&](SummaryColumn column,
            const std::function<SummaryCell(const SummaryRow &)> &cellOf) -> SummaryColumn & {
        std::ranges::transform(rows, std::back_inserter(column.cells), cellOf);
        return columns.emplace_back(std::move(column));
    };
    using Row = const SummaryRow &;
    add({"Method"}, [](Row row) { return SummaryCell{row.title()}; });
    add({"Conditions"}, [](Row row) { return SummaryCell{describe(row.conditions)}; });
    add({"Runs"}, [](Row row) { return SummaryCell{std::to_string(row.runCount), row.runCount}; });
    add({"Samples", "The target samples that were scored, over all tasks"}, [](Row row) {
        const Index samples = samplesOf(row, std::nullopt);
        return samples > 0 ? SummaryCell{std::to_string(samples), samples} : SummaryCell();
    });
    markBest(add({"Mean", "The mean over tasks"},
                 [](Row row) { return scoreCell(mainScore(row.method.id, row.scores)); }),
             rows);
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

    std::set<Task> tasks;
    for (Row row : rows)
        tasks.insert_range(std::views::keys(row.byTask));
    for (const Task &task : tasks) {
        markBest(add({.heading = task.title(" to "), .task = task},
                     [&](Row row) { return taskCell(row, task); }),
                 rows);
    }
    return columns;
}

} // namespace shiftlab
