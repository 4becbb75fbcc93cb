#include "widgets/views/common/Spaces.h"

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

bool showsRetrieval(const Document &document)
{
    const std::vector<SharedRun> &runs = document.comparedRuns();
    return runs.empty() ? &document.kind() == &Retrieval::info()
                        : runs.front()->spec.is<Retrieval>();
}

std::vector<Space> comparedSpaces(const Document &document)
{
    const std::vector<SharedRun> &runs = document.comparedRuns();
    if (!runs.empty() && runs.front()->spec.is<Transfer>())
        return representationSpaces(document, runs.front());
    RunSpec first = !runs.empty() ? runs.front()->spec
                                  : RunSpec{.task = document.task(),
                                            .conditions = document.plan().conditions,
                                            .seed = document.plan().seed};
    // Before any transfer run, its source and test set are shown as they are.
    if (first.is<Transfer>())
        first = {.task = {first.task.source(), first.task.target()}};
    if (first.task.source().empty() || first.task.target().empty())
        return {};
    std::vector<Space> spaces;
    if (!showsRetrieval(document))
        spaces.push_back(controlSpaceOf(document, first));
    for (const SharedRun &run : runs) {
        if (!std::ranges::contains(spaces, run->spec, &Space::spec)) {
            spaces.push_back(spaceOf(document, run->spec, run));
            spaces.back().title = titleOf(*run, first);
        }
    }
    return spaces;
}

std::string titleOf(const RunSpec &spec, const RunSpec &first)
{
    Strings parts{spec == controlOf(spec) ? "No adaptation" : describe(spec.method)};
    if (spec.task != first.task)
        parts.push_back(taskText(spec.task).toStdString());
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

QString formatPercent(std::optional<double> percent)
{
    return percent ? QString::number(*percent, 'f', 1) + u"\u00A0%" : QString();
}

} // namespace shiftlab
