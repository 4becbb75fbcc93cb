#include "core/report/VerdictTables.h"

#include <ranges>

namespace shiftlab {

namespace {

std::string whole(double value)
{
    return fmt::format("{:.0f}", value);
}

} // namespace

CellRows estimatesTable(const Verdict &verdict)
{
    CellRows table{{"Run", "Method", "Labels", "Accuracy", "Low", "High", "Basis"}};
    for (const RunEstimate &run : verdict.runs) {
        table.push_back(
            {std::to_string(run.id), run.title, std::to_string(run.labelCount),
             whole(run.accuracy.value), whole(run.accuracy.low), whole(run.accuracy.high),
             run.audited > 0 ? "audit of " + counted(run.audited, "sample") : "estimate"});
    }
    return table;
}

CellRows changesTable(const Verdict &verdict)
{
    CellRows table{{"Column", "Distance", "Change"}};
    for (const ColumnChange &change : verdict.shift.value_or(Shift()).changes)
        table.push_back({change.name, fmt::format("{:.2f}", change.distance), change.summary});
    return table;
}

CellRows balanceTable(const Verdict &verdict)
{
    CellRows table{{"Class", "Source, %", "Target (estimated), %"}};
    for (const ClassShare &share : verdict.balance)
        table.push_back({share.name, whole(share.source), whole(share.target)});
    return table;
}

CellRows typicalTable(const Verdict &verdict, const SampleNames &nameOf)
{
    CellRows table{{"Typical of the source", "Typical of the target"}};
    if (!verdict.shift || verdict.shift->size == ShiftSize::None || !verdict.shift->changes.empty())
        return table;
    for (const auto &[source, target] :
         std::views::zip(verdict.shift->typicalOfSource, verdict.shift->typicalOfTarget))
        table.push_back({nameOf(source), nameOf(target)});
    return table;
}

CellRows unfamiliarTable(const Verdict &verdict, const SampleNames &nameOf)
{
    CellRows table{{"Unfamiliar samples", "Examples"}};
    for (const UnfamiliarGroup &group : verdict.unfamiliar)
        table.push_back(
            {std::to_string(group.size), joined(group.examples | std::views::transform(nameOf))});
    return table;
}

SampleNames sampleNamesIn(const Workspace &workspace)
{
    return [&workspace](const SampleRef &sample) {
        const Dataset &dataset = workspace.dataset(sample.dataset);
        return dataset.sampleNames.empty() ? fmt::format("row {}", dataset.fileRow(sample.row))
                                           : dataset.sampleNames[sample.row];
    };
}

} // namespace shiftlab
