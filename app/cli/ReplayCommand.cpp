#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/analysis/Summary.h"
#include "core/session/Replay.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

Json jsonOf(const std::vector<Replay> &replays)
{
    Json runs = Json::array();
    for (const Replay &replay : replays) {
        runs.push_back({{"id", replay.original->id},
                        {"method", replay.original->spec.method.id},
                        {"same", replay.isSame()},
                        {"compared", replay.compared},
                        {"different", replay.different}});
        if (!replay.problem.empty())
            runs.back()["message"] = replay.problem;
    }
    return runs;
}

void printReplays(const std::vector<Replay> &replays)
{
    std::vector<Strings> table{{"run", "method", "saved", "again", "outcome"}};
    for (const Replay &replay : replays) {
        const RunResult &run = *replay.original;
        table.push_back({std::to_string(run.id), describe(run),
                         formatScore(mainScore(run.spec.method.id, run.scores)),
                         formatScore(replay.score), replay.outcome()});
    }
    printTable(table);
    fmt::println("\n{}", summaryOf(replays));
}

class ReplayCommand final : public Command
{
    std::string name() const override { return "replay"; }
    std::string description() const override
    {
        return "Execute a session's runs again, and compare the predictions";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--run", &m_runIds, "A run's id; every finished run by default"}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        std::vector<SharedRun> runs = m_runIds.empty() ? session.runs : std::vector<SharedRun>();
        for (const int id : m_runIds)
            runs.push_back(session.requireRun(id));
        const Workspace workspace = workspaceFor(runs, session);
        const std::vector<Replay> replays =
            replayRuns(runs, session, workspace, ProgressBar().context());
        const bool same = std::ranges::all_of(replays, &Replay::isSame);
        if (json)
            printJson({{"same", same}, {"runs", jsonOf(replays)}});
        else
            printReplays(replays);
        return same ? Success : RunFailed;
    }

    std::string m_session;
    std::vector<int> m_runIds;
};

} // namespace

std::unique_ptr<Command> replayCommand()
{
    return std::make_unique<ReplayCommand>();
}

} // namespace shiftlab::cli
