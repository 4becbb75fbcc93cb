#include "app/cli/Report.h"

#include "app/cli/Terminal.h"
#include "core/experiment/Summary.h"

#include <nlohmann/json.hpp>

#include <set>

namespace shiftlab::cli {
namespace {

void addScores(Json &object, const Scores &scores)
{
    object[accuracyScore] = nullptr;
    for (const auto &[name, value] : scores)
        object[name] = value;
}

Json jsonOf(const RunResult &run)
{
    const RunSpec &spec = run.spec;
    Json object{{"id", run.id},
                {"method", spec.method.id},
                {"source", spec.task.source},
                {"target", spec.task.target},
                {"trial", spec.trial},
                {"status", nameOf(run.status)}};
    addScores(object, run.scores);
    object.update({{"seconds", run.seconds},
                   {"preprocess", nameOf(spec.conditions.preprocessing)},
                   {"protocol", nameOf(spec.conditions.protocol)},
                   {"seed", spec.seed},
                   {"parameters", spec.method.parameters},
                   {"notes", run.log.notes}});
    object.update(Json(spec.conditions.details));
    if (run.status == RunStatus::Failed)
        object["message"] = run.message;
    return object;
}

Json jsonOf(const std::vector<SharedRun> &runs)
{
    Json result{{"runs", Json::array()}, {"summary", Json::object()}};
    for (const SharedRun &run : runs)
        result["runs"].push_back(jsonOf(*run));
    for (const SummaryRow &row : summarise(runs)) {
        Json &object = result["summary"][row.key];
        addScores(object, row.scores);
        object["runs"] = row.runCount;
        if (row.spread)
            object["spread"] = *row.spread;
    }
    return result;
}

void printRunTable(const std::vector<SharedRun> &runs)
{
    std::vector<Strings> table{
        {"run", "method", "source", "target", "trial", "status", "accuracy", "seconds"}};
    for (const SharedRun &run : runs) {
        const RunSpec &spec = run->spec;
        table.push_back({std::to_string(run->id), spec.method.id, spec.task.source,
                         spec.task.target, std::to_string(spec.trial), nameOf(run->status),
                         formatScore(run->accuracy()), fmt::format("{:.2f}", run->seconds)});
    }
    printTable(table);
}

void printSummaryTable(const std::vector<SummaryRow> &rows)
{
    std::vector<Strings> table{
        {"mean", "conditions", "tasks", "runs", "accuracy", "spread", "balanced"}};
    for (const SummaryRow &row : rows) {
        table.push_back({row.key, describe(row.conditions), std::to_string(row.byTask.size()),
                         std::to_string(row.runCount),
                         formatScore(scoreOf(row.scores, accuracyScore)), formatScore(row.spread),
                         formatScore(scoreOf(row.scores, balancedAccuracyScore))});
    }
    printTable(table);
}

void printRemarks(const std::vector<SharedRun> &runs)
{
    std::set<std::string> printed;
    for (const SharedRun &run : runs) {
        const RunSpec &spec = run->spec;
        if (run->status == RunStatus::Failed)
            printMessage(
                fmt::format("run {} ({}) failed: {}", run->id, spec.method.id, run->message));
        for (const std::string &note : run->log.notes) {
            if (printed.insert(note).second)
                printMessage(fmt::format("note: run {} ({}): {}", run->id, spec.method.id, note));
        }
    }
}

} // namespace

void printRuns(const std::vector<SharedRun> &runs, bool json)
{
    printRemarks(runs);
    if (json) {
        printJson(jsonOf(runs));
        return;
    }
    printRunTable(runs);
    if (const std::vector<SummaryRow> rows = summarise(runs);
        rows.size() < runs.size() && !rows.empty()) {
        fmt::println("");
        printSummaryTable(rows);
    }
}

} // namespace shiftlab::cli
