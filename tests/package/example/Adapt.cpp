// adapt [SOURCE TARGET]: runs ILS from one dataset to another, by default on the built-in example.
#include "core/data/Origin.h"
#include "core/run/Execute.h"
#include "core/run/Plan.h"
#include "core/session/Import.h"

using namespace shiftlab;

int main(int argc, char **argv)
try {
    RunContext context;
    const auto datasets =
        importDatasets({parseDatasetArgument(argc == 3 ? argv[1] : "example:printed"),
                        parseDatasetArgument(argc == 3 ? argv[2] : "example:sketched")},
                       {}, context, /*oneEach=*/true);
    const Workspace workspace(datasets);
    const Plan plan{.tasks = {{datasets[0]->name, datasets[1]->name}},
                    .methods = {{"source-only"}, {"ils", {{"dimensions", "20"}}}}};

    for (const RunSpec &spec : plannedRuns(plan, workspace)) {
        const RunResult run = execute(spec, workspace, context);
        if (run.status != RunStatus::Done)
            throw Error("{}", run.message);
        if (const auto accuracy = run.accuracy())
            fmt::println("{}: {:.1f} % right", spec.method.id, *accuracy);
        else
            fmt::println("{}: {} rows classified", spec.method.id,
                         run.classified()->predictions.size());
    }
} catch (const std::exception &error) {
    fmt::println(stderr, "{}", error.what());
    return 1;
}
