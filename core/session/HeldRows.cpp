#include "core/session/HeldRows.h"

#include "core/data/Example.h"
#include "core/run/Registry.h"

#include <ranges>

namespace shiftlab {

namespace {

Index rowsIn(const Transform &transform)
{
    // A softmax over products with rows is a kernel or a transport plan.
    Index rows = 0;
    Index width = 0;
    for (const Stage &stage : transform.stages) {
        if (stage.kind == StageKind::Project && !stage.arrays.empty())
            width = stage.arrays.front()->cols();
        rows += stage.kind == StageKind::Softmax ? width : 0;
    }
    return rows;
}

Index rowsIn(const std::optional<KernelExpansion> &expansion)
{
    return expansion ? expansion->landmarks->rows() : 0;
}

Index rowsIn(const BlendHead &blend)
{
    Index rows = rowsIn(blend.correction);
    for (const BlendHead::Member &member : blend.members) {
        if (const auto *kernel = std::get_if<KernelHead>(&member.head))
            rows += rowsIn(kernel->scores);
    }
    return rows;
}

Index rowsIn(const Classifier &classifier)
{
    if (const auto *nearest =
            std::get_if<NearestHead>(&classifier.head)) // Or each domain's class means.
        return nearest->byCosine && nearest->rows->rows() <= 2 * Index(classifier.classCount)
                   ? 0
                   : nearest->rows->rows();
    if (const auto *kernel = std::get_if<KernelHead>(&classifier.head))
        return rowsIn(kernel->scores);
    const auto *blend = std::get_if<BlendHead>(&classifier.head);
    return blend ? rowsIn(*blend) : 0;
}

bool holdsRows(const RunResult &run)
{
    const Classified *outcome = run.classified();
    if (!outcome)
        return run.outcomeAs<Retrieved>() != nullptr; // The database's codes.
    if (outcome->stored || !outcome->model)
        return outcome->stored.has_value();
    const std::optional<Familiarity> &familiarity = outcome->model->classifier.familiarity;
    return rowsHeldBy(*outcome->model) + rowsIn(outcome->sourceMapping.embed) > 0
           || (familiarity && familiarity->correction);
}

} // namespace

Index rowsHeldBy(const Model &model)
{
    const Classifier &classifier = model.classifier;
    const Index rows = rowsIn(model.input.embed) + rowsIn(classifier);
    // The two corrections share their landmarks.
    return classifier.openSet && classifier.familiarity
               ? std::max(rows, rowsIn(classifier.familiarity->correction))
               : rows;
}

std::string heldRowsNotice(const Session &session)
{
    Strings packed;
    for (const DatasetRecord &record : session.datasets) {
        if (record.packed)
            packed.push_back(record.name);
    }
    if (!packed.empty())
        return "holds every row of " + abridged(packed);

    const auto isUsers = [&](const RunResult &run) {
        return std::ranges::any_of(session.datasets, [&](const DatasetRecord &record) {
            return !isExample(record.origin.path) && run.spec.task.uses(record.name);
        });
    };
    Strings methods;
    for (const SharedRun &run : session.runs) {
        const std::string name = describe(MethodChoice{run->spec.method.id});
        if (!std::ranges::contains(methods, name) && holdsRows(*run) && isUsers(*run))
            methods.push_back(name);
    }
    return methods.empty() ? "" : "holds rows of your data, kept by " + abridged(methods);
}

} // namespace shiftlab
