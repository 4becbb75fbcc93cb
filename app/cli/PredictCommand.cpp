#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/NewRows.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/experiment/Predictions.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class PredictCommand final : public Command
{
    std::string name() const override { return "predict"; }
    std::string description() const override
    {
        return "Classify new target rows with a saved run's model";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"DATASET", &m_dataset, "Rows of the run's target domain", true},
                {"--run", &m_runId, "The run's id, as `show` lists it", true},
                {"--predictions", &m_file, "Write the CSV here, not to standard output"}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        const SharedRun run = session.findRun(m_runId);
        if (!run || !run->model)
            throw InputError("{}: there is no finished run {}; `show` lists them", m_session,
                             m_runId);
        const SharedDataset dataset = loadForTarget(m_dataset, session, *run);
        std::vector<Path> inputs = inputsOf(dataset->origin);
        inputs.emplace_back(m_session);
        requireSafeOutputs({.exports = {m_file}}, session, inputs);
        printNotes({dataset});
        const Predictions predictions = classifyWith(*run, *dataset, ProgressBar().context());

        const std::string csv = predictionsCsv(predictions.labels, run->classNames);
        if (!m_file.empty())
            writeFileAtomically(m_file, {csv});
        if (json) {
            Strings predicted;
            for (const int label : predictions.labels)
                predicted.push_back(run->classNames[label]);
            printJson({{"predicted", predicted}, {"confidence", predictions.confidence}});
        } else if (m_file.empty()) {
            fmt::print("{}", csv);
        }
        return Success;
    }

    std::string m_session;
    std::string m_dataset;
    int m_runId = 0;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> predictCommand()
{
    return std::make_unique<PredictCommand>();
}

} // namespace shiftlab::cli
