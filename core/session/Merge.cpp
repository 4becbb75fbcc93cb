#include "core/session/Merge.h"

#include "core/data/Example.h"
#include "core/session/Pack.h"

namespace shiftlab {

void mergeInto(Session &session, const Session &other)
{
    std::vector<DatasetRecord> datasets = session.datasets;
    for (const DatasetRecord &record : other.datasets) {
        const auto same = std::ranges::find(datasets, record.name, &DatasetRecord::name);
        if (same == datasets.end())
            datasets.push_back(record);
        else if (same->contentHash != record.contentHash && !isExample(record.origin.path))
            throw InputError("its dataset '{}' is not the same data as the other of that name",
                             record.name);
    }
    session.datasets = std::move(datasets);
    adoptData(session, other);
    if (!session.notes.contains(other.notes))
        session.notes += (session.notes.empty() ? "" : "\n") + other.notes;

    std::map<RunSpec, SharedRun> known;
    for (const SharedRun &run : session.runs)
        known[run->spec] = run;
    int nextId = std::max(session.firstFreeRunId(), other.firstFreeRunId());
    for (const SharedRun &run : other.runs) {
        const SharedRun &twin = known[run->spec];
        if (twin && (twin->status == RunStatus::Done || run->status != RunStatus::Done))
            continue;
        RunResult copy = *run;
        copy.id = twin ? twin->id : session.findRun(run->id) ? nextId++ : run->id;
        session.putRun(std::make_shared<const RunResult>(std::move(copy)));
    }
}

} // namespace shiftlab
