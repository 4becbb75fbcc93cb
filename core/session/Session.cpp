#include "core/session/Session.h"

namespace shiftlab {

DatasetRecord recordOf(const Dataset &dataset)
{
    return {dataset.name, dataset.origin, dataset.contentHash, dataset.size(), dataset.width()};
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

void Session::putRun(SharedRun run)
{
    const auto same = std::ranges::equal_range(runs, run->id, {}, &RunResult::id);
    runs.insert(runs.erase(same.begin(), same.end()), std::move(run));
}

SharedRun Session::findRun(int id) const
{
    const auto found = std::ranges::find(runs, id, &RunResult::id);
    return found == runs.end() ? nullptr : *found;
}

} // namespace shiftlab
