#include "core/session/Session.h"

#include "core/base/Hash.h"
#include "core/base/Serialiser.h"
#include "core/run/Registry.h"

#include <ranges>
#include <set>
#include <utility>

namespace shiftlab {
namespace {

/// Pictures are named after their places, which may move, so only a feature file's names count.
std::uint64_t rowsHashOf(const Dataset &dataset)
{
    std::uint64_t hash = hashOf(bytesOf<Index>(dataset.queryRows));
    if (dataset.representation.empty()) {
        for (const std::string &name : dataset.sampleNames)
            hash = hashOf(name, hash);
    }
    // Version 0.2 hashed no column names.
    if (!dataset.origin.options.contains("rules")) {
        for (const Column &column : dataset.columns)
            hash = hashOf(column.name, hash);
    }
    return hash;
}

} // namespace

bool DatasetRecord::describes(const Dataset &dataset) const
{
    return dataset.contentHash == contentHash && (rowsHash == 0 || rowsHashOf(dataset) == rowsHash);
}

DatasetRecord recordOf(const Dataset &dataset)
{
    return {.name = dataset.name,
            .origin = dataset.origin,
            .contentHash = dataset.contentHash,
            .size = dataset.size(),
            .width = dataset.width(),
            .rowsHash = rowsHashOf(dataset),
            .rows = std::make_shared<RowIds>(RowIds::of(dataset))};
}

std::string unusedName(const Dataset &dataset, const std::vector<DatasetRecord> &taken)
{
    const auto isTaken = [&](const std::string &name) {
        return std::ranges::contains(taken, name, &DatasetRecord::name);
    };
    std::string name = dataset.name;
    if (isTaken(name))
        name = (dataset.origin.path.parent_path().filename() / dataset.name).string();
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("{} {}", dataset.name, number);
    return name;
}

std::string ViewState::keyFor(std::string_view inputs)
{
    return fmt::format("{:016x}", hashOf(inputs));
}

std::vector<Plan *> Session::plans()
{
    std::vector<Plan *> all{&plan};
    for (Plan &idle : idlePlans)
        all.push_back(&idle);
    return all;
}

const Labelling &Session::labelling(const std::string &dataset) const
{
    static const Labelling none;
    const auto found = labels.find(dataset);
    return found == labels.end() ? none : found->second;
}

bool Session::hasWorkOn(const std::string &dataset) const
{
    return runCountOn(dataset) > 0 || !labelling(dataset).labels.empty();
}

Strings Session::datasetNames() const
{
    return datasets | std::views::transform(&DatasetRecord::name) | std::ranges::to<Strings>();
}

const DatasetRecord *Session::findDataset(std::string_view name) const
{
    const auto found = std::ranges::find(datasets, name, &DatasetRecord::name);
    return found == datasets.end() ? nullptr : &*found;
}

std::string Session::spaceKey(const RunSpec &spec) const
{
    std::vector<std::uint64_t> hashes;
    for (const Role &role : spec.kind().roles) {
        for (const std::string &name : spec.task.on(role.side))
            hashes.push_back(findDataset(name) ? findDataset(name)->contentHash : 0);
    }
    // An added run is decided by its files, whose hashes its note gives.
    if (!findMethod(spec.method.id)) {
        for (const SharedRun &run : runs) {
            if (run->spec == spec)
                hashes.push_back(hashOf(joined(run->log.notes)));
        }
    }
    return keyOf(spec, hashes);
}

std::string Session::predictionsCsv(const RunResult &run, Probabilities probabilities) const
{
    const Classified *outcome = run.classified();
    if (!outcome)
        throw InputError("run {} has no predictions", run.id);
    const DatasetRecord *target = findDataset(run.spec.task.target());
    return shiftlab::predictionsCsv(outcome->predictions, outcome->classNames,
                                    target && target->rows ? *target->rows : RowIds(),
                                    probabilities);
}

Index Session::runCountOn(std::string_view dataset) const
{
    return std::ranges::count_if(
        runs, [&](const SharedRun &run) { return run->spec.task.uses(dataset); });
}

SharedRun Session::findRun(int id) const
{
    const auto found = std::ranges::lower_bound(runs, id, {}, &RunResult::id);
    return found == runs.end() || (*found)->id != id ? nullptr : *found;
}

SharedRun Session::requireRun(int id) const
{
    SharedRun run = findRun(id);
    if (!run)
        throw InputError("there is no run {}", id);
    return run;
}

void Session::putRun(SharedRun run)
{
    const int id = run->id;
    const auto place = std::ranges::lower_bound(runs, id, {}, &RunResult::id);
    if (place == runs.end() || (*place)->id != id)
        runs.insert(place, std::move(run));
    else if (const SharedRun earlier = std::exchange(*place, std::move(run));
             !earlier->name.empty())
        renameRun(id, earlier->name);
}

void Session::renameRun(int id, std::string_view name)
{
    const SharedRun run = requireRun(id);
    if (run->name == trimmed(name))
        return;
    const auto renamed = std::make_shared<RunResult>(*run);
    renamed->name = trimmed(name);
    *std::ranges::find(runs, run) = renamed;
}

void Session::removeRuns(const std::vector<int> &ids)
{
    const std::set<int> unwanted(ids.begin(), ids.end());
    std::erase_if(runs, [&](const SharedRun &run) { return unwanted.contains(run->id); });
}

} // namespace shiftlab
