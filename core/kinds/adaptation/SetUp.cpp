#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/model/Pooling.h"

// What the user sets up for adaptation: its task, its settings and their form.

namespace shiftlab {

namespace {

const std::string selectionKey = "select";
const std::string openSetKey = "open-set";

Parameter selectionParameter()
{
    Parameter parameter{.key = selectionKey,
                        .label = "Select by",
                        .help = "How a sweep's best point is chosen without target labels. auto is "
                                "circular validation, where there is a sweep.",
                        .kind = ParameterKind::Choice,
                        .defaultValue = "auto",
                        .choices = {"auto"}};
    parameter.choices.append_range(allNames<Validation>());
    return parameter;
}

Parameter openSetParameter()
{
    return {.key = openSetKey,
            .label = "Open set",
            .help = "The target may hold classes that the source lacks. Auto and Baseline then "
                    "predict no class for a sample that looks like none they know.",
            .kind = ParameterKind::Flag,
            .defaultValue = "false"};
}

} // namespace

std::vector<Strings> AdaptationTask::holders() const
{
    return {sources, {target}};
}

void AdaptationTask::assign(Side side, const std::string &name)
{
    const std::string formerTarget = target;
    if (side == Side::Source) {
        if (name == target)
            target = sources.empty() ? "" : sources.front();
        sources = {name};
    } else {
        target = name;
        std::ranges::replace(sources, name, formerTarget);
        std::erase(sources, "");
    }
    if (target != formerTarget)
        given.clear();
}

void AdaptationTask::toggleSource(const std::string &name)
{
    if (!std::ranges::contains(sources, name) && name != target)
        sources.push_back(name);
    else if (sources.size() > 1)
        std::erase(sources, name);
}

void AdaptationTask::fill(const Strings &available)
{
    std::erase_if(sources,
                  [&](const std::string &name) { return !std::ranges::contains(available, name); });
    if (const std::string idle = firstIdle(available, {target}); sources.empty() && !idle.empty())
        sources = {idle};
    if (!std::ranges::contains(available, target)) {
        target = firstIdle(available, sources);
        given.clear();
    }
}

std::string AdaptationTask::title(std::string_view arrow) const
{
    return fmt::format("{}{}{}{}", pooledName(sources), arrow, target,
                       given.empty() ? ""
                                     : fmt::format(" ({})", counted(std::ssize(given), "label")));
}

std::string_view describe(Protocol protocol)
{
    constexpr auto descriptions =
        names("Every source label, and none from the target.",
              "20 source labels a class, or 8 if some class has under 20 rows.",
              "As sampled, plus 3 target labels a class, which are not scored.");
    return descriptions.at(std::size_t(protocol));
}

Parameters AdaptationSettings::values() const
{
    Parameters set;
    if (!splits.empty())
        set["splits"] = splits;
    if (selection)
        set[selectionKey] = nameOf(*selection);
    if (openSet)
        set[openSetKey] = "true";
    return set;
}

void AdaptationSettings::read(const Parameters &form)
{
    const Parameters resolved = Adaptation::info().settings.resolve(form, "adaptation");
    openSet = resolved.at(openSetKey) == "true";
    const std::string &chosen = resolved.at(selectionKey);
    selection = chosen == "auto" ? std::nullopt
                                 : std::optional(parseChoice<Validation>(chosen, selectionKey));
}

Strings AdaptationSettings::describe() const
{
    Strings parts;
    if (selection)
        parts.push_back(nameOf(*selection) + " selection");
    if (!splits.empty())
        parts.emplace_back("published splits");
    if (openSet)
        parts.emplace_back("open set");
    parts.push_back(nameOf(protocol));
    return parts;
}

const KindInfo &Adaptation::info()
{
    static const KindInfo info{
        .id = "adaptation",
        .name = "Adaptation",
        .roles = {{Side::Source, "S", "source"}, {Side::Target, "T", "target"}},
        .methods = {adaptationMethods().begin(), adaptationMethods().end()},
        .startingMethods = {{"baseline"}, {"auto"}},
        .scores = {{std::string(accuracyScore), "Accuracy"},
                   {std::string(balancedAccuracyScore), "Balanced"}},
        .preprocessing = Preprocessing::Automatic,
        .settings = {{selectionParameter(), openSetParameter()}},
        .answerNoun = "prediction"};
    return info;
}

} // namespace shiftlab
