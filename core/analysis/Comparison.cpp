#include "core/analysis/Comparison.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

/// More panels than this are too small to read.
constexpr std::size_t mostPanels = 6;

bool sameSplit(const RunSpec &a, const RunSpec &b)
{
    return a.task == b.task && a.conditions == b.conditions && a.trial == b.trial
           && a.seed == b.seed;
}

} // namespace

std::vector<SharedRun> runsToCompare(const std::vector<SharedRun> &runs,
                                     const std::vector<int> &chosenIds)
{
    const std::set<int> ids(chosenIds.begin(), chosenIds.end());
    const auto isChosen = [&](const SharedRun &run) { return ids.contains(run->id); };
    auto done = runs | std::views::filter([](const SharedRun &run) {
                    return run->status == RunStatus::Done;
                });
    if (done.empty())
        return {};

    auto compared = done | std::views::filter(isChosen) | std::ranges::to<std::vector>();
    if (compared.size() > 1) {
        const RunSpec first = compared.front()->spec;
        std::erase_if(compared, [&](const SharedRun &run) {
            return run->spec.task != first.task

                   || run->spec.conditions.preprocessing != first.conditions.preprocessing;
        });
        compared.resize(std::min(compared.size(), mostPanels));
        return compared;
    }

    const auto chosen = std::ranges::find_if(runs, isChosen);
    const SharedRun &lead = !compared.empty()      ? compared.front()
                            : chosen != runs.end() ? *chosen
                                                   : done.back();
    const RunSpec split = lead->spec;
    for (const SharedRun &run : done | std::views::reverse) {
        const bool methodShown = std::ranges::any_of(compared, [&](const SharedRun &shown) {
            return shown->spec.method == run->spec.method;
        });
        if (compared.size() < mostPanels && sameSplit(run->spec, split) && !methodShown)
            compared.push_back(run);
    }
    std::ranges::sort(compared, {}, &RunResult::id);
    return compared;
}

} // namespace shiftlab
