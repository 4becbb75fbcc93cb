#include "app/cli/Report.h"

#include "app/cli/Terminal.h"
#include "core/analysis/Proportion.h"
#include "core/analysis/Summary.h"
#include "core/run/Registry.h"

#include <nlohmann/json.hpp>

#include <set>

namespace shiftlab::cli {
namespace {

void addScores(Json &object, const MethodChoice &method, const Scores &scores)
{
    object[kindOfMethod(method.id).scores.front().first] = nullptr;
    for (const auto &[name, value] : scores)
        object[name] = value;
}

Json jsonOf(const RunResult &run)
{
    const RunSpec &spec = run.spec;
    Json object{{"id", run.id},
                {"method", spec.method.id},
                {"source", spec.task.source()},
                {"target", spec.task.target()},
                {"trial", spec.trial},
                {"status", nameOf(run.status)}};
    if (!run.name.empty())
        object["name"] = run.name;
    if (const Strings sources = spec.task.on(Side::Source); sources.size() > 1)
        object["sources"] = sources;
    if (const std::string auxiliary = spec.task.name(Side::Auxiliary); !auxiliary.empty())
        object["auxiliary"] = auxiliary;
    addScores(object, spec.method, run.scores);
    if (const Index samples = scoredSamples(run); samples > 0) {
        const Range range = proportionOf(run.accuracy().value_or(0), samples);
        object.update(
            {{"samples", samples}, {"accuracy-low", range.low}, {"accuracy-high", range.high}});
    }
    for (const Variant &variant : run.variants())
        addScores(object["variants"][variant.name], spec.method, variant.scores);
    for (const Curve &curve : run.log.curves) {
        if (!curve.values.empty())
            object["losses"][curve.name] = curve.values.back();
    }
    const AdaptationSettings *adaptation = spec.conditions.adaptation();
    object.update({{"seconds", run.seconds},
                   {"preprocess", nameOf(spec.conditions.preprocessing)},
                   {"protocol", nameOf(adaptation ? adaptation->protocol : Protocol::Full)},
                   {"seed", spec.seed},
                   {"parameters", spec.method.parameters},
                   {"notes", run.log.notes}});
    object.update(Json(spec.conditions.values()));
    if (!spec.conditions.features.empty())
        object["features"] = spec.conditions.features;
    if (run.status == RunStatus::Failed)
        object["message"] = run.message;
    return object;
}

Json jsonOf(const Gain &gain)
{
    return {{"mean", gain.mean},
            {"low", gain.low},
            {"high", gain.high},
            {"verdict", gain.verdict()},
            {"control", gain.control}};
}

Json jsonOf(const std::vector<SharedRun> &runs)
{
    Json result{{"runs", Json::array()}, {"summary", Json::object()}};
    for (const SharedRun &run : runs)
        result["runs"].push_back(jsonOf(*run));
    for (const SummaryRow &row : summarise(runs)) {
        Json &object = result["summary"][row.key];
        addScores(object, row.method, row.scores);
        object["runs"] = row.runCount;
        if (row.gain)
            object["gain"] = jsonOf(*row.gain);
        if (row.gainOverBaseline)
            object["gain-over-baseline"] = jsonOf(*row.gainOverBaseline);
        if (row.spread)
            object["spread"] = *row.spread;
    }
    return result;
}

using ScoreHeadings = decltype(KindInfo::scores);

void appendScoreHeadings(Strings &cells, const ScoreHeadings &shown)
{
    for (const auto &[key, heading] : shown)
        cells.push_back(lowerCase(heading));
}

void appendScores(Strings &cells, const ScoreHeadings &shown, const Scores &scores)
{
    for (const auto &[key, heading] : shown)
        cells.push_back(formatScore(scoreOf(scores, key)));
}

void printRunTable(const KindInfo &kind, const ScoreHeadings &shown,
                   const std::vector<SharedRun> &runs)
{
    std::vector<Strings> table{{"run", "method"}};
    for (const Role &role : kind.roles)
        table[0].push_back(role.name);
    table[0].insert(table[0].end(), {"trial", "status", "seconds"});

    appendScoreHeadings(table[0], shown);
    const auto hasAccuracy = [](const SharedRun &run) { return run->accuracy().has_value(); };
    table[0].emplace_back(std::ranges::any_of(runs, hasAccuracy) ? "samples" : "");
    for (const SharedRun &run : runs) {
        const RunSpec &spec = run->spec;
        const std::string changed = changedParameters(spec.method);
        Strings &cells = table.emplace_back(
            Strings{std::to_string(run->id),
                    (run->name.empty() || run->name == spec.method.id ? "" : run->name + ": ")
                        + spec.method.id + (changed.empty() ? "" : " (" + changed + ')')});
        for (const Role &role : kind.roles)
            cells.push_back(describeRole(spec.task, role.side));
        cells.insert(cells.end(), {std::to_string(spec.trial), nameOf(run->status),
                                   fmt::format("{:.2f}", run->seconds)});
        appendScores(cells, shown, run->scores);
        cells.push_back(formatSamples(*run));
    }
    printTable(table);
}

bool hasGains(const std::vector<SummaryRow> &rows)
{
    return std::ranges::any_of(
        rows, [](const SummaryRow &row) { return row.gain || row.gainOverBaseline; });
}

/// Over the matched control, and over `baseline` if that is another method.
std::string gainsOf(const SummaryRow &row)
{
    Strings gains;
    for (const std::optional<Gain> &gain : {row.gain, row.gainOverBaseline}) {
        if (!gain)
            continue;
        const std::string text =
            fmt::format("{} over {}: {}", formatGain(*gain), gain->control, gain->verdict());
        if (!std::ranges::contains(gains, text))
            gains.push_back(text);
    }
    return joined(gains, "; ");
}

void printSummaryTable(const ScoreHeadings &shown, const std::vector<SummaryRow> &rows)
{
    std::vector<Strings> table{{"mean", "conditions", "tasks", "runs", "spread"}};
    appendScoreHeadings(table[0], shown);
    for (const SummaryRow &row : rows) {
        table.push_back({row.key, describe(row.conditions), std::to_string(row.byTask.size()),
                         std::to_string(row.runCount), formatScore(row.spread)});
        appendScores(table.back(), shown, row.scores);
        table.back().push_back(gainsOf(row));
    }
    table[0].emplace_back(hasGains(rows) ? "gain" : "");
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
    for (const KindInfo *each : allKinds()) {
        const KindInfo &kind = *each;
        const std::vector<SharedRun> own = runsOfKind(runs, kind);
        const std::vector<SummaryRow> rows = summarise(own);
        const ScoreHeadings shown = shownScores(kind, own);
        if (!own.empty())
            printRunTable(kind, shown, own);
        if (shown.empty()) {
            fmt::println("\nThe target has no labels to score with. `verdict` estimates the "
                         "accuracy of saved runs.");
        } else if (hasGains(rows) || (!rows.empty() && rows.size() != own.size())) {
            fmt::println("");
            printSummaryTable(shown, rows);
        }
    }
}

} // namespace shiftlab::cli
