// fit-speed METHOD SOURCE TARGET SCORED REPEATS: times a fit apart from the classification of the
// target's first SCORED rows, and prints the fastest of each as JSON.
#include "core/base/Threads.h"
#include "core/data/Loading.h"
#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/kinds/adaptation/Split.h"
#include "core/platform/Allocator.h"
#include "core/run/Run.h"
#include "core/session/Import.h"

#include <fmt/ranges.h>

using namespace shiftlab;

namespace {

struct Timing
{
    double fitting = std::numeric_limits<double>::infinity();
    double classifying = std::numeric_limits<double>::infinity();
    Strings predictions;
};

/// In a new workspace, so that nothing is known from an earlier fit.
void timeOnce(const Method &method, const std::vector<SharedDataset> &datasets, Index scored,
              Timing &best)
{
    const Split split = splitTask(
        RunSpec{.task = {datasets[0]->name, datasets[1]->name}, .conditions = {Preprocessing::None}}
            .as<Adaptation>(),
        Workspace(datasets));
    RunContext context;
    const Stopwatch fitting;
    const Fitted model = method.fit(split.view, method.schema.resolve({}, method.id), context);
    if (!model.embedTarget.stages.empty())
        model.embedTarget(*split.view.target->rows);
    best.fitting = std::min(best.fitting, fitting.seconds());

    const Matrix &rows = datasets[1]->features;
    const Stopwatch classifying;
    const Labels labels = classifyMapped(model.embedTarget, model.classifier,
                                         rows.topRows(std::min(scored, rows.rows())), {})
                              .labels;
    best.classifying = std::min(best.classifying, classifying.seconds());
    best.predictions.clear();
    for (const int label : labels)
        best.predictions.push_back(split.classNames[label]);
}

} // namespace

int main(int argc, char **argv)
{
    try {
        keepFreedMemory();
        const ThreadBudget budget(coreCount());
        const Strings arguments(argv + 1, argv + argc);
        RunContext context;
        const std::vector<SharedDataset> datasets = importDatasets(
            {parseDatasetArgument(arguments.at(1)), parseDatasetArgument(arguments.at(2))}, {},
            context, true);
        Timing best;
        for (int repeat = 0; repeat < std::stoi(arguments.at(4)); ++repeat)
            timeOnce(adaptationMethod(arguments[0]), datasets, std::stoi(arguments[3]), best);
        fmt::println(R"({{"fitting": {}, "classifying": {}, "predictions": {}}})", best.fitting,
                     best.classifying, best.predictions);
        return 0;
    } catch (const std::exception &error) {
        fmt::println(stderr, "{}", error.what());
        return 1;
    }
}
