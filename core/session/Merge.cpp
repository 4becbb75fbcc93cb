#include "core/session/Merge.h"

#include "core/data/Example.h"
#include "core/run/EarlierRuns.h"
#include "core/session/LabelFile.h"
#include "core/session/Pack.h"

namespace shiftlab {
namespace {

void mergeRuns(Session &session, const Session &other)
{
    std::map<RunSpec, SharedRun> known;
    for (const SharedRun &run : session.runs)
        known[run->spec] = run;
    // A run that names another comes after it, once that one has its id here.
    std::vector<SharedRun> incoming = other.runs;
    std::ranges::stable_partition(incoming, [](const SharedRun &run) {
        RunSpec spec = run->spec;
        return !earlierRunId(spec) || *earlierRunId(spec) == 0;
    });
    std::map<int, int> idHere; // By the id in the other session.
    int nextId = std::max(session.firstFreeRunId(), other.firstFreeRunId());
    for (const SharedRun &run : incoming) {
        RunResult copy = *run;
        if (int *earlier = earlierRunId(copy.spec);
            earlier && *earlier != 0 && idHere.contains(*earlier))
            *earlier = idHere.at(*earlier);
        const SharedRun &twin = known[copy.spec];
        copy.id = twin ? twin->id : session.findRun(run->id) ? nextId++ : run->id;
        idHere[run->id] = copy.id;
        if (!twin || (twin->status != RunStatus::Done && run->status == RunStatus::Done))
            session.putRun(std::make_shared<const RunResult>(std::move(copy)));
    }
}

} // namespace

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
    for (const auto &[dataset, theirs] : other.labels)
        addLabels(session.labels[dataset], theirs);
    mergeRuns(session, other);
}

} // namespace shiftlab
