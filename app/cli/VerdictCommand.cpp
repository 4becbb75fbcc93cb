#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/report/VerdictTables.h"
#include "core/report/VerdictText.h"
#include "core/session/Refit.h"

#include <ranges>

namespace shiftlab::cli {

namespace {

Json jsonOf(const std::vector<SampleRef> &samples, const Workspace &workspace)
{
    Json all = Json::array();
    for (const auto &[name, row] : samples) {
        const Dataset &dataset = workspace.dataset(name);
        all.push_back({{"dataset", name}, {"row", dataset.fileRow(row)}});
        if (!dataset.sampleNames.empty())
            all.back()["name"] = dataset.sampleNames[row];
    }
    return all;
}

Json jsonOf(const Shift &shift, const Workspace &workspace)
{
    Json columns = Json::array();
    for (const ColumnChange &change : shift.changes) {
        columns.push_back({{"name", change.name},
                           {"distance", change.distance},
                           {"summary", change.summary},
                           {"bins", change.bins},
                           {"source", change.source},
                           {"target", change.target}});
    }
    return {{"detected", shift.size != ShiftSize::None},
            {"size", nameOf(shift.size)},
            {"p-value", shift.pValue},
            {"separability", shift.separability},
            {"halves-separability", shift.halvesSeparability},
            {"changed-columns", shift.changedCount},
            {"columns", columns},
            {"typical-of-source", jsonOf(shift.typicalOfSource, workspace)},
            {"typical-of-target", jsonOf(shift.typicalOfTarget, workspace)}};
}

Json jsonOf(const Verdict &verdict, const Workspace &workspace)
{
    Json result{
        {"task", verdict.task},
        {"recommended", verdict.recommended},
        {"runs", Json::array()},
        {"shift", verdict.shift ? jsonOf(*verdict.shift, workspace) : Json{{"detected", true}}},
        {"balance", Json::object()},
        {"unknown-share", verdict.unknownShare},
        {"unknown-groups", Json::array()},
        {"next", nameOf(verdict.next)}};
    for (const RunEstimate &run : verdict.runs) {
        result["runs"].push_back({{"id", run.id},
                                  {"title", run.title},
                                  {"estimate", run.accuracy.value},
                                  {"low", run.accuracy.low},
                                  {"high", run.accuracy.high},
                                  {"labels", run.labelCount},
                                  {"audited", run.audited}});
    }
    for (const ClassShare &share : verdict.balance)
        result["balance"][share.name] = {{"source", share.source}, {"target", share.target}};
    for (const UnfamiliarGroup &group : verdict.unfamiliar)
        result["unknown-groups"].push_back(
            {{"size", group.size}, {"examples", jsonOf(group.examples, workspace)}});
    return result;
}

/// The command that does what the window's button does.
std::string_view commandFor(NextStep step)
{
    constexpr auto commands =
        names("run --method auto", "suggest, then labels --import --refit", "labels --refit",
              "suggest --audit, then labels --import", "predict");
    return commands.at(std::size_t(step));
}

void printVerdict(const Verdict &verdict, const Workspace &workspace)
{
    const auto print = [](const std::string &text, const std::vector<CellRows> &tables) {
        fmt::println("{}\n", text);
        for (const CellRows &table : tables) {
            if (table.size() < 2)
                continue;
            printTable(table);
            fmt::println("");
        }
    };
    const SampleNames nameOf = sampleNamesIn(workspace);
    print(fmt::format("{}\n{}\n{}", verdict.task, headlineOf(verdict), basisOf(verdict)),
          {estimatesTable(verdict)});
    print(shiftTitleOf(verdict) + ". " + shiftTextOf(verdict),
          {changesTable(verdict), typicalTable(verdict, nameOf)});
    print(balanceTextOf(verdict), {balanceTable(verdict)});
    print(unfamiliarTextOf(verdict), {unfamiliarTable(verdict, nameOf)});
    fmt::println("Next: {} ({}). {}", actionOf(verdict.next), commandFor(verdict.next),
                 adviceOf(verdict.next));
}

class VerdictCommand final : public Command
{
    std::string name() const override { return "verdict"; }
    std::string description() const override
    {
        return "Say which run to use and what has shifted, without target labels";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--run", &m_runId, "Judge this run's task; the latest task by default"}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        const Task task = adaptationRunOf(session, m_runId)->spec.task;
        const std::vector<SharedRun> runs = runsOnTask(session.runs, task);
        const Workspace workspace = workspaceFor(runs, session);
        const Verdict verdict =
            judge(runs, session.labelling(task.target()), workspace, ProgressBar().context());
        if (json)
            printJson(jsonOf(verdict, workspace));
        else
            printVerdict(verdict, workspace);
        return Success;
    }

    std::string m_session;
    int m_runId = 0;
};

} // namespace

std::unique_ptr<Command> verdictCommand()
{
    return std::make_unique<VerdictCommand>();
}

} // namespace shiftlab::cli
