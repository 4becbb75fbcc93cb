#include "core/experiment/Registry.h"

#include "core/experiment/Adaptation.h"
#include "core/experiment/Retrieval.h"
#include "core/experiment/Transfer.h"

#include <ranges>

namespace shiftlab {

const std::vector<ExperimentKind> &allKinds()
{
    static const std::vector<ExperimentKind> kinds{
        adaptationKind(),
        retrievalKind(),
        transferKind(),
    };
    return kinds;
}

const ExperimentKind &kindNamed(std::string_view id)
{
    const auto found = std::ranges::find(allKinds(), id, &ExperimentKind::id);
    return found == allKinds().end() ? allKinds().front() : *found;
}

const ExperimentKind &kindOfMethod(std::string_view methodId)
{
    for (const ExperimentKind &kind : allKinds()) {
        if (std::ranges::contains(kind.methods, methodId, &MethodInfo::id))
            return kind;
    }
    return allKinds().front();
}

std::vector<SharedRun> runsOfKind(std::vector<SharedRun> runs, const ExperimentKind &kind)
{
    std::erase_if(
        runs, [&](const SharedRun &run) { return &kindOfMethod(run->spec.method.id) != &kind; });
    return runs;
}

const MethodInfo *findMethod(std::string_view id)
{
    const std::vector<MethodInfo> &methods = kindOfMethod(id).methods;
    const auto found = std::ranges::find(methods, id, &MethodInfo::id);
    return found == methods.end() ? nullptr : &*found;
}

const MethodInfo &methodNamed(std::string_view id)
{
    if (const MethodInfo *method = findMethod(id))
        return *method;
    auto all = allKinds() | std::views::transform(&ExperimentKind::methods) | std::views::join;
    throw InputError("there is no method '{}'; there are {}", id,
                     joined(all | std::views::transform(&MethodInfo::id)));
}

} // namespace shiftlab
