#include "core/run/Registry.h"

#include "core/run/Kinds.h"

#include <ranges>

namespace shiftlab {

const std::vector<const KindInfo *> &allKinds()
{
    const auto infoOf = [](const AllKinds::Kind &tag) {
        return std::visit([]<typename Kind>(Kind) { return &Kind::info(); }, tag);
    };
    static const auto kinds =
        AllKinds::all | std::views::transform(infoOf) | std::ranges::to<std::vector>();
    return kinds;
}

const KindInfo &kindOfMethod(std::string_view methodId)
{
    for (const KindInfo *kind : allKinds()) {
        if (std::ranges::contains(kind->methods, methodId, &MethodInfo::id))
            return *kind;
    }
    return Adaptation::info();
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
    auto all = allKinds() | std::views::transform(&KindInfo::methods) | std::views::join;
    throw InputError("there is no method '{}'; there are {}", id,
                     joined(all | std::views::transform(&MethodInfo::id)));
}

std::string changedParameters(const MethodChoice &method)
{
    const MethodInfo *known = findMethod(method.id);
    return formatParameters(known ? known->schema.changed(method.parameters) : method.parameters);
}

std::string describe(const MethodChoice &method)
{
    const MethodInfo *known = findMethod(method.id);
    const std::string &name = known ? known->name : method.id;
    const std::string changed = changedParameters(method);
    return changed.empty() ? name : fmt::format("{} ({})", name, changed);
}

} // namespace shiftlab
