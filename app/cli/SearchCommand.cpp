#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/data/images/ImageFiles.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "core/kinds/retrieval/SearchIndex.h"
#include "core/session/NewRows.h"
#include "core/session/PictureQuery.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

Json jsonOf(const Rankings &rankings, const Strings &names, double seconds)
{
    Json all = Json::array();
    for (Index query = 0; query < rankings.size(); ++query) {
        Json &results = all.emplace_back(Json::array());
        for (const auto &[row, score, relevancy] : rankings.resultsOf(query)) {
            results.push_back({{"row", row}, {"score", score}});
            if (row < std::ssize(names))
                results.back()["name"] = names[row];
        }
    }
    return {{"results", all}, {"seconds", seconds}};
}

class SearchCommand final : public Command
{
    std::string name() const override { return "search"; }
    std::string description() const override
    {
        return "Search a saved retrieval run's database with new queries";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"QUERIES", &m_queries, "A picture or a dataset", true},
                {"--run", &m_runId, "The run's id, as `show` lists it", true},
                {"--k", &m_count, "Results for each query"},
                {"--rankings", &m_file, "Write the CSV here, not to standard output"}};
    }

    SharedDataset loadQueries(const Session &session, const RunResult &run) const
    {
        const SearchIndex &index = run.outcomeAs<Retrieved>()->index;
        if (!isImageName(m_queries)) {
            return loadNewRows(parseDatasetArgument(m_queries), session, run.spec.task.target(),
                               index.backbone, *index.queryInput.columns, ProgressBar().context());
        }
        Matrix features =
            pictureFeatures(m_queries, backboneOfQueries(session, run), ProgressBar().context());
        return std::make_shared<const Dataset>(Dataset{.name = m_queries,
                                                       .origin = {m_queries},
                                                       .features = std::move(features),
                                                       .sampleNames = {m_queries}});
    }

    ExitStatus run() override
    {
        if (m_count < 1)
            throw InputError("--k must be at least 1, not {}", m_count);
        const Session session = loadSession(m_session);
        const SharedRun run = session.findRun(m_runId);
        if (!run || run->status != RunStatus::Done || !run->spec.is<Retrieval>())
            throw InputError("{}: there is no finished retrieval run {}; `show` lists them",
                             m_session, m_runId);
        const SharedDataset queries = loadQueries(session, *run);
        std::vector<Path> inputs = inputsOf(queries->origin);
        inputs.emplace_back(m_session);
        requireSafeOutputs({.exports = {m_file}}, session, inputs);
        printNotes({queries});

        const SearchIndex &index = run->outcomeAs<Retrieved>()->index;
        index.backbone.requireSameAs(*queries);
        const Stopwatch stopwatch;
        const Rankings rankings =
            index.search(*(*index.queryInput.columns)(*queries), m_count, ProgressBar().context());
        const double seconds = stopwatch.seconds();

        RankingsTable table;
        table.add(describe(run->spec.method), rankings, queries->sampleNames, index.names);
        if (!m_file.empty())
            writeFileAtomically(m_file, {table.csv()});
        if (json)
            printJson(jsonOf(rankings, index.names, seconds));
        else if (m_file.empty())
            fmt::print("{}", table.csv());
        return Success;
    }

    std::string m_session;
    std::string m_queries;
    int m_runId = 0;
    int m_count = RetrievalSettings().k;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> searchCommand()
{
    return std::make_unique<SearchCommand>();
}

} // namespace shiftlab::cli
