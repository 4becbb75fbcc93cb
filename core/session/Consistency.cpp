#include "core/session/Consistency.h"

#include <algorithm>
#include <ranges>

namespace shiftlab {
namespace {

bool allWithin(const auto &values, Index low, Index end)
{
    return std::ranges::all_of(values, [&](Index value) { return value >= low && value < end; });
}

bool isConsistent(const RunResult &run)
{
    const std::size_t kind = run.spec.task.index();
    if (run.spec.conditions.settings.index() != kind
        || (run.status == RunStatus::Done) != (run.outcome != nullptr))
        return false;
    return !run.outcome
           || (run.outcome->index() == kind
               && std::visit([](const auto &own) { return own.isWhole(); }, *run.outcome));
}

/// Whether each cell is one that its column's type allows.
bool hasValidCells(const Dataset &data)
{
    if (!data.columns.empty() && std::ssize(data.columns) != data.width())
        return false;
    for (const auto [position, column] : std::views::enumerate(data.columns)) {
        const auto cells = data.features.col(position).array();
        if (column.type == ColumnType::Category
            && !(cells.isNaN() || (cells >= 0 && cells < double(column.categories.size()))).all())
            return false;
    }
    return data.features.size() > 0 && !data.features.array().isInf().any();
}

bool isConsistent(const DatasetRecord &record)
{
    if (!record.packed)
        return true;
    const Dataset &data = *record.packed;
    const Index rows = data.size();
    return data.name == record.name && rows == record.size && data.width() == record.width
           && hasValidCells(data) && (data.fileRows.empty() || std::ssize(data.fileRows) == rows)
           && std::ssize(data.labels) == (data.hasLabels() ? rows : 0)
           && (data.sampleNames.empty() || std::ssize(data.sampleNames) == rows)
           && (!data.images || data.images->size() == rows)
           && allWithin(data.labels, noLabel, data.classCount())
           && allWithin(data.queryRows, 0, rows);
}

bool mixesKinds(const Plan &plan)
{
    return std::ranges::any_of(plan.tasks,
                               [&](const Task &task) { return &task.kind() != &plan.kind(); });
}

/// Whether it names something inside a folder.
bool isPlainName(const Path &name)
{
    return name == name.filename() && name != "." && name != ".." && !name.native().contains('\0');
}

} // namespace

void requireConsistent(const Session &session)
{
    if (std::ranges::contains(session.runs, nullptr)
        || !std::ranges::is_sorted(session.runs, {}, &RunResult::id)
        || (!session.runs.empty() && session.runs.back()->id > std::numeric_limits<int>::max() / 2))
        throw InputError("its runs are numbered wrongly");
    for (const SharedRun &run : session.runs) {
        if (!isConsistent(*run))
            throw InputError("run {} contradicts itself", run->id);
    }
    if (mixesKinds(session.plan) || std::ranges::any_of(session.idlePlans, mixesKinds))
        throw InputError("its set-up mixes kinds of experiment");
    for (const auto &[dataset, labelling] : session.labels) {
        const Index size = session.findDataset(dataset) ? session.findDataset(dataset)->size : 0;
        if (!allWithin(labelling.labels | std::views::keys, 0, size)
            || !allWithin(labelling.audit, 0, size) || !std::ranges::is_sorted(labelling.audit))
            throw InputError("it has labels for rows that {} lacks", dataset);
    }
    for (const ViewState &view : session.views | std::views::values) {
        if (std::ranges::contains(view.computed | std::views::values, nullptr))
            throw InputError("one of its views contradicts itself");
    }
    for (const DatasetRecord &record : session.datasets) {
        if (!isConsistent(record))
            throw InputError("the dataset {} contradicts itself", record.name);
    }
    for (const auto &[path, files] : session.sideFiles) {
        const auto isPlain = [](const auto &file) { return isPlainName(file.first); };
        if (!isPlainName(Path(path).filename()) || !files || !std::ranges::all_of(*files, isPlain))
            throw InputError("one of its files would lie outside its folder");
    }
}

} // namespace shiftlab
