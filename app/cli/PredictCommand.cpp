#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/model/Predictions.h"
#include "core/session/NewRows.h"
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
                {"--predictions", &m_file, "Write the CSV here, not to standard output"},
                probabilitiesOption(m_probabilities)};
    }

    Json jsonOf(const Predictions &predictions, const Strings &classNames, const RowIds &rows) const
    {
        Json object;
        for (Index row = 0; row < predictions.size(); ++row) {
            const int label = predictions.labels[row];
            object["predicted"].push_back(label == noLabel ? Json() : Json(classNames[label]));
            object["confidence"].push_back(predictions.confidence(row));
            object["row"].push_back(rows.fileRow(row));
            if (!rows.names.empty())
                object["name"].push_back(rows.name(row));
            for (Index each = 0; m_probabilities && each < std::ssize(classNames); ++each)
                object["probabilities"][classNames[each]].push_back(
                    predictions.probabilities(row, each));
        }
        return object;
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        const SharedRun run = session.findRun(m_runId);
        if (!run || !run->model())
            throw InputError("{}: there is no finished run {}; `show` lists them", m_session,
                             m_runId);
        const DatasetOrigin origin = parseDatasetArgument(m_dataset);
        std::vector<Path> inputs = inputsOf(origin);
        inputs.emplace_back(m_session);
        requireSafeOutputs({.exports = {m_file}}, session, inputs);
        const auto [dataset, predictions] =
            predictNewRows(origin, session, *run, ProgressBar().context());
        printNotes({dataset});
        const Strings &classNames = run->model()->classNames;
        const RowIds rows = RowIds::of(*dataset);
        const std::string csv =
            predictionsCsv(predictions, classNames, rows, probabilitiesOf(m_probabilities));
        if (!m_file.empty())
            writeFileAtomically(m_file, {csv});
        if (json) {
            printJson(jsonOf(predictions, classNames, rows));
        } else if (m_file.empty()) {
            fmt::print("{}", csv);
        }
        return Success;
    }

    std::string m_session;
    std::string m_dataset;
    int m_runId = 0;
    std::string m_file;
    bool m_probabilities = false;
};

} // namespace

std::unique_ptr<Command> predictCommand()
{
    return std::make_unique<PredictCommand>();
}

} // namespace shiftlab::cli
