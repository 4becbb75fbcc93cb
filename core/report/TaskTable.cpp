#include "core/report/TaskTable.h"

#include "core/report/TaskNames.h"
#include "core/run/Registry.h"

#include <ranges>
#include <set>

namespace shiftlab {

namespace {

constexpr std::size_t fewTasks = 3;

std::string scoreNameOf(const std::vector<SummaryRow> &rows)
{
    const auto &[key, heading] = rows.front().conditions.kind().scores.front();
    const auto hasIt = [&](const SummaryRow &row) { return row.scores.contains(key); };
    return std::ranges::any_of(rows, hasIt) ? heading : "mAP";
}

/// Over the matched control or, where that was not run, over Baseline.
std::vector<SummaryColumn> gainColumnsOf(const std::vector<SummaryRow> &rows, bool withIntervals)
{
    SummaryColumn gains{withIntervals ? "Gain (95% interval)" : "Gain",
                        "Points over the method in the next column"};
    SummaryColumn controls{
        "Over", "The same classifier with no adaptation or, if that was not run, Baseline"};
    for (const SummaryRow &row : rows) {
        const std::optional<Gain> &gain = row.gain ? row.gain : row.gainOverBaseline;
        SummaryCell &cell = gains.cells.emplace_back(gainCell(gain));
        const std::string control = gain ? methodNamed(gain->control).name : "";
        controls.cells.push_back({control});
        if (gain) {
            cell.detail = fmt::format("{} over {}: {}", cell.text, control, gain->verdict());
            cell.number = gain->mean;
            cell.text = withIntervals ? cell.text : fmt::format("{:+.1f}", gain->mean);
        }
    }
    return gains.isEmpty() ? std::vector<SummaryColumn>() : std::vector{gains, controls};
}

} // namespace

std::vector<SummaryColumn> TaskTable::columns() const
{
    std::vector<SummaryColumn> all{methods};
    all.append_range(scores);
    all.append_range(gains);
    return all;
}

TaskTable taskTable(const std::vector<SummaryRow> &rows, TaskNaming naming)
{
    if (rows.empty())
        return {};
    TaskTable table{scoreNameOf(rows), {"Method"}, taskColumns(rows)};
    std::erase_if(table.scores, std::mem_fn(&SummaryColumn::isEmpty));
    std::vector<Task> tasks;
    tasks.reserve(table.scores.size());
    for (const SummaryColumn &column : table.scores)
        tasks.push_back(*column.task);

    const bool hasRoom = naming == TaskNaming::ByRoom && tasks.size() <= fewTasks;
    const TaskNames names(tasks);
    for (SummaryColumn &column : table.scores) {
        column.help = column.task->title();
        column.heading = hasRoom ? column.help : names(*column.task);
    }
    if (tasks.size() > 1) {
        // A mean over fewer tasks could not be compared with the others.
        std::vector<SummaryRow> complete = rows;
        for (SummaryRow &row : complete) {
            if (!std::ranges::all_of(
                    tasks, [&](const Task &task) { return row.scoreOn(task).has_value(); }))
                row.scores.clear();
        }
        if (SummaryColumn means = meanColumn(complete); !means.isEmpty())
            table.scores.push_back(std::move(means));
    }
    table.gains = gainColumnsOf(rows, hasRoom);

    const std::string shared = describe(rows.front().conditions);
    const bool conditionsVary = std::ranges::any_of(
        rows, [&](const SummaryRow &row) { return describe(row.conditions) != shared; });
    for (const SummaryRow &row : rows) {
        const std::string own = conditionsVary ? describe(row.conditions) : "";
        table.methods.cells.push_back({.text = row.title() + (own.empty() ? "" : ", " + own),
                                       .detail = formatParameters(row.method.parameters)});
    }
    Strings notes{hasRoom ? "" : names.key(),
                  conditionsVary || shared.empty() ? "" : "Conditions: " + shared + '.'};
    std::erase(notes, "");
    table.note = joined(notes, " ");
    return table;
}

std::vector<std::vector<SummaryRow>> scoredRowsByKind(const std::vector<SummaryRow> &rows)
{
    std::vector<std::vector<SummaryRow>> groups;
    for (const KindInfo *kind : allKinds()) {
        const auto belongs = [&](const SummaryRow &row) {
            return &row.conditions.kind() == kind && mainScore(row.method.id, row.scores);
        };
        if (auto group = rows | std::views::filter(belongs) | std::ranges::to<std::vector>();
            !group.empty())
            groups.push_back(std::move(group));
    }
    return groups;
}

} // namespace shiftlab
