#include "widgets/views/common/Spaces.h"

#include "core/analysis/Summary.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/transfer/Representations.h"

namespace shiftlab {

Space spaceOf(const Document &document, const RunSpec &spec, SharedRun run)
{
    Space space{.key = document.session().spaceKey(spec),
                .title = run && !run->name.empty() ? run->name : titleOf(spec, spec),
                .spec = spec,
                .run = std::move(run),
                .target = document.dataset(spec.task.target())};
    for (const std::string &name : spec.task.on(Side::Source))
        space.sources.push_back(document.dataset(name));
    return space;
}

Space controlSpaceOf(const Document &document, const RunSpec &spec)
{
    const RunSpec control = controlOf(spec);
    const std::vector<SharedRun> &runs = document.session().runs;
    const auto found = std::ranges::find_if(runs, [&](const SharedRun &run) {
        return run->status == RunStatus::Done && run->spec == control;
    });
    return spaceOf(document, control, found == runs.end() ? nullptr : *found);
}

std::vector<Space> spacesOf(const Document &document, const std::vector<SharedRun> &runs)
{
    std::vector<Space> spaces;
    for (const SharedRun &run : runs) {
        if (!run->spec.is<Transfer>()) {
            spaces.push_back(spaceOf(document, run->spec, run));
            spaces.back().title = titleOf(*run, runs.front()->spec);
            continue;
        }
        for (Space &space : representationSpaces(document, run)) {
            space.title += runs.size() > 1 ? fmt::format(", run {}", run->id) : "";
            spaces.push_back(std::move(space));
        }
    }
    return spaces;
}

std::optional<Space> inputSpaceOf(const Document &document, const Task &task,
                                  const std::vector<SharedRun> &runs)
{
    RunSpec first = !runs.empty() ? runs.front()->spec
                                  : RunSpec{.task = task,
                                            .conditions = document.plan().conditions,
                                            .seed = document.plan().seed};
    // Before any transfer run, its source and test set are shown as they are.
    if (first.is<Transfer>() && runs.empty())
        first = {.task = {task.source(), task.target()}};
    if (!first.is<Adaptation>() || task.source().empty() || task.target().empty())
        return std::nullopt;
    Space space = controlSpaceOf(document, first);
    space.title = "Before adaptation";
    return space;
}

std::string titleOf(const RunSpec &spec, const RunSpec &first)
{
    Strings parts{describe(spec.method)};
    if (spec.task != first.task)
        parts.push_back(describeRole(spec.task, Side::Target));
    if (spec.conditions != first.conditions)
        parts.push_back(describe(spec.conditions));
    if (spec.trial != first.trial)
        parts.push_back(fmt::format("trial {}", spec.trial));
    if (spec.seed != first.seed)
        parts.push_back(fmt::format("seed {}", spec.seed));
    return joined(parts);
}

std::string titleOf(const RunResult &run, const RunSpec &first)
{
    return run.name.empty() ? titleOf(run.spec, first) : run.name;
}

Controls::Choices choicesOf(const std::vector<Space> &spaces)
{
    Controls::Choices choices;
    for (const Space &space : spaces)
        choices.emplace_back(space.key, qs(space.title));
    return choices;
}

QString captionOf(const RunSpec &spec)
{
    const std::string conditions = describe(spec.conditions);
    return taskText(spec.task) + qs(conditions.empty() ? "" : ", " + conditions) + '.';
}

QString formatScored(double percent, Index samples)
{
    return formatPercent(percent) + (samples > 0 ? QObject::tr(" (n = %1)").arg(samples) : "");
}

QString scoreTextOf(const RunResult &run)
{
    const std::optional<double> score = mainScore(run.spec.method.id, run.scores);
    const Retrieved *retrieved = run.outcomeAs<Retrieved>();
    if (!score)
        return {};
    return (run.accuracy() ? "" : "mAP ")
           + formatScored(*score, retrieved ? retrieved->rankings.size() : scoredSamples(run));
}

QString formatPercent(std::optional<double> percent)
{
    return percent ? QString::number(*percent, 'f', 1) + u"\u00A0%" : QString();
}

} // namespace shiftlab
