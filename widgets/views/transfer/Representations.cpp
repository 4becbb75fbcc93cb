#include "widgets/views/transfer/Representations.h"

#include "core/kinds/transfer/Transfer.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {

QString variantTitle(const std::string &name)
{
    if (name == fusedName || name == levelsOnlyName)
        return name == fusedName ? QStringLiteral("MuCaLe") : QObject::tr("Levels only");
    const QString title = capitalised(qs(name));
    return name.ends_with("-seed") ? QObject::tr("%1 control").arg(title) : title;
}

std::vector<Space> representationSpaces(const Document &document, const SharedRun &run)
{
    const Transferred &outcome = *run->outcomeAs<Transferred>();
    const TransferTask &task = run->spec.as<Transfer>().task;
    std::vector<Space> spaces;
    // Views show each as a classifier's run from the training set to the test set.
    const auto add = [&](const Representation &each, Classified classified) {
        RunResult shown{.id = run->id,
                        .spec = run->spec,
                        .status = run->status,
                        .scores = each.scores,
                        .outcome = std::make_shared<Outcome>(std::move(classified))};
        shown.spec.task = {task.train, task.test};
        Space &space =
            spaces.emplace_back(spaceOf(document, shown.spec, std::make_shared<RunResult>(shown)));
        space.key = document.session().spaceKey(run->spec) + each.name;
        space.title = variantTitle(each.name).toStdString();
    };
    for (std::size_t level = 0; level < outcome.levels.size(); ++level)
        add(outcome.levels[level], outcome.classifiedBy(level));
    add(outcome.fused, outcome.classified);
    return spaces;
}

} // namespace shiftlab
