#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/analysis/Latent.h"
#include "core/base/Csv.h"
#include "core/embed/Projection.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class EmbedCommand final : public Command
{
    std::string name() const override { return "embed"; }
    std::string description() const override
    {
        return "Project datasets together into 2 or 3 dimensions";
    }

    std::vector<Option> options() override
    {
        std::vector<Option> all{
            {"DATASET", &m_datasets, "One or more, with the same columns", true},
            {"--out", &m_output, "The CSV file to write", true},
            preprocessOption(m_preprocessing)};
        for (const Parameter &parameter : projectionSchema().parameters) {
            std::string &value = m_parameters[parameter.key] = parameter.defaultValue;
            all.push_back({"--" + parameter.key, &value,
                           fmt::format("{} It is {}.", parameter.help, parameter.allowedValues())});
        }
        return all;
    }

    ExitStatus run() override
    {
        const auto preprocessing = parseChoice<Preprocessing>(m_preprocessing, "--preprocess");
        const ProjectionOptions options =
            projectionSchema().read(projectionSchema().resolve(m_parameters, name()));
        const std::vector<SharedDataset> datasets = loadDatasets(m_datasets);
        requireSafeOutputs({.exports = {m_output}}, {}, inputsOfAll(datasets));

        const Projection projection =
            projectWithBar(pooledRows(datasets, {preprocessing}), options);
        writeFileAtomically(m_output, {csvOf(datasets, projection.coordinates)});
        printNotes(datasets);
        const Index samples = projection.coordinates.rows();
        if (json)
            printJson(
                {{"projection", nameOf(options.kind)}, {"samples", samples}, {"out", m_output}});
        else
            fmt::println("{} of {} in {}", describe(options.kind), counted(samples, "sample"),
                         m_output);
        return Success;
    }

    static Projection projectWithBar(const Matrix &rows, const ProjectionOptions &options)
    {
        ProgressBar bar;
        return project(rows, options, {}, [&](const Matrix &, double fraction) {
            bar.context().report(fraction, std::string(describe(options.kind)));
        });
    }

    static std::string csvOf(const std::vector<SharedDataset> &datasets, const Matrix &coordinates)
    {
        Strings header{"dataset", "row", "class", "x", "y", "z"};
        header.resize(3 + coordinates.cols());
        std::string text = csvLine(header);
        Index point = 0;
        for (const SharedDataset &dataset : datasets) {
            for (Index row = 0; row < dataset->size(); ++row) {
                Strings cells{dataset->name, std::to_string(dataset->fileRow(row)),
                              std::string(dataset->classOf(row))};
                for (const double value : coordinates.row(point++))
                    cells.push_back(fmt::format("{:.7g}", value));
                text += csvLine(cells);
            }
        }
        return text;
    }

    Strings m_datasets;
    std::string m_output;
    std::string m_preprocessing = nameOf(Preprocessing::Automatic);
    Parameters m_parameters;
};

} // namespace

std::unique_ptr<Command> embedCommand()
{
    return std::make_unique<EmbedCommand>();
}

} // namespace shiftlab::cli
