#include "app/cli/NewRows.h"

#include "app/cli/Terminal.h"
#include "core/data/Loading.h"
#include "core/session/Import.h"

namespace shiftlab::cli {
namespace {

/// What made the features of the run's target; its conditions say "source/target" if they differ.
std::string targetRepresentation(const RunResult &run)
{
    const auto found = run.spec.conditions.details.find("features");
    return found == run.spec.conditions.details.end()
               ? ""
               : found->second.substr(found->second.rfind('/') + 1);
}

} // namespace

SharedDataset loadForTarget(const std::string &argument, const Session &session,
                            const RunResult &run)
{
    DatasetOrigin origin = parseDatasetArgument(argument);
    const std::string representation = targetRepresentation(run);
    const auto target =
        std::ranges::find(session.datasets, run.spec.task.target, &DatasetRecord::name);
    if (target != session.datasets.end()) {
        origin.options.insert(anchored(target->origin).options.extract("backbone"));
        origin.options.try_emplace("width", std::to_string(target->width));
    }
    origin.options.try_emplace("backbone", representation);
    ProgressBar bar;
    SharedDataset dataset = importDatasets({origin}, {}, bar.context(), true).front();
    if (!representation.empty() && !dataset->representation.empty()
        && dataset->representation != representation) {
        throw InputError("{}: its features are from {}, and the run's from {}",
                         origin.path.string(), dataset->representation, representation);
    }
    return dataset;
}

} // namespace shiftlab::cli
