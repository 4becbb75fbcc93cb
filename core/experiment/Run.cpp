#include "core/experiment/Run.h"

#include "core/base/Hash.h"
#include "core/experiment/Adaptation.h"
#include "core/experiment/Retrieval.h"
#include "core/experiment/Split.h"
#include "core/experiment/Transfer.h"

namespace shiftlab {
namespace {

/// All but the protocol.
Strings partsOf(const Conditions &conditions)
{
    Strings parts;
    for (const auto &[key, value] : conditions.details)
        parts.push_back(key == splitsDetail   ? "published splits"
                        : key == hierarchyKey ? fmt::format("hierarchy {:04x}", hashOf(value) >> 48)
                        : key == selectionKey ? value + " selection"
                                              : describeDetail(key, value));
    if (conditions.preprocessing != Preprocessing::None)
        parts.push_back(nameOf(conditions.preprocessing));
    return parts;
}

} // namespace

std::optional<double> scoreOf(const Scores &scores, std::string_view name)
{
    const auto found = scores.find(name);
    return found == scores.end() ? std::nullopt : std::optional(found->second);
}

std::string_view describe(Protocol protocol)
{
    constexpr auto descriptions =
        names("Every source label, and none from the target.",
              "20 source labels a class, or 8 if some class has under 20 rows.",
              "As sampled, plus 3 target labels a class, which are not scored.");
    return descriptions.at(std::size_t(protocol));
}

std::string describe(const Conditions &conditions)
{
    Strings parts = partsOf(conditions);
    parts.push_back(nameOf(conditions.protocol));
    return joined(parts);
}

std::string describe(const Conditions &conditions, const MethodChoice &method)
{
    const ExperimentKind &kind = kindOfMethod(method.id);
    Conditions used = conditions;
    if (kind.id == transferKindId) { // Its networks make their own features.
        used.preprocessing = Preprocessing::None;
        used.details.erase("features");
    } else if (used.details.contains("features")) {
        used.details["features"] += " features";
    }
    return kind.hasProtocols ? describe(used) : joined(partsOf(used));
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

std::string describe(const RunResult &run)
{
    return run.name.empty() ? describe(run.spec.method) : run.name;
}

} // namespace shiftlab
