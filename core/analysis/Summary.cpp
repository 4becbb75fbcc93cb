#include "core/analysis/Summary.h"

#include "core/analysis/Proportion.h"
#include "core/analysis/Sweeps.h"
#include "core/kinds/adaptation/MethodList.h"

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

Scores meanScores(const std::vector<Scores> &all)
{
    std::map<std::string, std::vector<double>> values;
    for (const Scores &scores : all) {
        for (const auto &[name, value] : scores)
            values[name].push_back(value);
    }
    Scores means;
    for (const auto &[name, each] : values)
        means[name] = std::ranges::fold_left(each, 0.0, std::plus()) / double(each.size());
    return means;
}

/// One run's scores, or one variant's.
struct Measurement
{
    const RunResult *run;
    Variant variant;
};
using Group = std::vector<Measurement>;

std::optional<double> deviationOf(const std::vector<double> &values)
{
    if (values.size() < 2)
        return std::nullopt;
    return std::sqrt(
        covariance(Eigen::Map<const Matrix>(values.data(), std::ssize(values), 1))(0, 0));
}

std::optional<double> spreadOverTrials(const Group &group, std::size_t taskCount)
{
    std::map<std::pair<std::uint64_t, int>, std::vector<Scores>> byTrial;
    for (const auto &[run, variant] : group)
        byTrial[{run->spec.seed, run->spec.trial}].push_back(variant.scores);
    std::vector<double> means;
    for (const auto &[trial, scores] : byTrial) {
        const auto mean = mainScore(group.front().run->spec.method.id, meanScores(scores));
        if (!mean || scores.size() != taskCount)
            return std::nullopt;
        means.push_back(*mean);
    }
    return deviationOf(means);
}

using RunsBySpec = std::map<RunSpec, const RunResult *>;

std::optional<Gain> gainOf(const Group &group, const RunsBySpec &finished,
                           MethodChoice (*controlOf)(const MethodChoice &))
{
    std::vector<std::pair<const RunResult *, const RunResult *>> pairs;
    for (const auto &[run, variant] : group) {
        if (!run->spec.is<Adaptation>())
            return std::nullopt;
        RunSpec spec = run->spec;
        spec.method = controlOf(spec.method);
        const auto control = finished.find(spec);
        if (control == finished.end() || control->second == run)
            return std::nullopt;
        pairs.emplace_back(run, control->second);
    }
    return pairedGain(pairs);
}

SummaryRow summariseGroup(const Group &group, const RunsBySpec &finished)
{
    const RunSpec &first = group.front().run->spec;
    const std::string &name = group.front().variant.name;
    SummaryRow row{name.empty() ? first.method.id : name, name, first.method, first.conditions,
                   int(group.size())};
    std::map<Task, std::vector<Scores>> trials;
    for (const auto &[run, variant] : group) {
        trials[run->spec.task].push_back(variant.scores);
        if (const Index samples = scoredSamples(*run); samples > 0) {
            Index &fewest = row.samples.try_emplace(run->spec.task, samples).first->second;
            fewest = std::min(fewest, samples);
        }
    }
    for (const auto &[task, scores] : trials) {
        row.byTask[task] = meanScores(scores);
        std::vector<double> values;
        for (const Scores &trial : scores) {
            if (const auto value = mainScore(first.method.id, trial))
                values.push_back(*value);
        }
        if (const auto spread = deviationOf(values))
            row.spreadByTask[task] = *spread;
    }
    row.scores = meanScores(std::views::values(row.byTask) | std::ranges::to<std::vector>());
    row.spread = spreadOverTrials(group, trials.size());
    row.gain = gainOf(group, finished, matchedControl);
    row.gainOverBaseline =
        gainOf(group, finished, [](const MethodChoice &) { return MethodChoice{"baseline"}; });
    const std::string &given = group.front().run->name;
    if (std::ranges::all_of(group,
                            [&](const Measurement &each) { return each.run->name == given; }))
        row.name = given;
    return row;
}

SummaryRow summarisePick(const Pick &pick, const RunsBySpec &finished)
{
    Group group;
    for (const RunResult *run : pick.runs)
        group.push_back({run, {pick.isOracle ? "oracle" : "selected", run->scores}});
    SummaryRow row = summariseGroup(group, finished);
    row.key = pick.method.id + ": " + row.variant;
    row.method = pick.method;
    row.name.clear();
    return row;
}

/// Where a method has several rows, adds to their keys what tells them apart.
void qualifyKeys(std::vector<SummaryRow> &rows)
{
    std::map<std::string, std::vector<SummaryRow *>> byMethod;
    for (SummaryRow &row : rows)
        byMethod[row.method.id].push_back(&row);
    for (const std::vector<SummaryRow *> &group : byMethod | std::views::values) {
        const auto varies = [&](auto member) {
            return std::ranges::any_of(group, [&](const SummaryRow *row) {
                return row->*member != group.front()->*member;
            });
        };
        const bool methodsVary = varies(&SummaryRow::method);
        const bool conditionsVary = varies(&SummaryRow::conditions);
        for (SummaryRow *row : group) {
            Strings qualifiers{methodsVary ? changedParameters(row->method) : "",
                               conditionsVary ? describe(row->conditions) : ""};
            std::erase(qualifiers, "");
            if (!qualifiers.empty())
                row->key = fmt::format("{} ({})", row->key, joined(qualifiers));
        }
    }
}

} // namespace

std::string SummaryRow::title() const
{
    return (name.empty() ? describe(method) : name) + (variant.empty() ? "" : ": " + variant);
}

std::optional<double> SummaryRow::scoreOn(const Task &task) const
{
    const auto found = byTask.find(task);
    return found == byTask.end() ? std::nullopt : mainScore(method.id, found->second);
}

std::optional<double> mainScore(const std::string &methodId, const Scores &scores)
{
    return scoreOf(scores, kindOfMethod(methodId).scores.front().first).or_else([&] {
        return scoreOf(scores, mapScore);
    });
}

std::string describeRole(const Task &task, Side side)
{
    const auto *adaptation = std::get_if<AdaptationTask>(&task);
    if (side != Side::Target || !adaptation || adaptation->given.empty())
        return task.name(side);
    return fmt::format("{} ({})", task.name(side), counted(std::ssize(adaptation->given), "label"));
}

Index scoredSamples(const RunResult &run)
{
    const Classified *outcome = run.classified();
    if (!outcome || !run.accuracy())
        return 0;
    const Labels truth = outcome->heldOut.scoredTruth();
    return std::ssize(truth) - std::ranges::count(truth, noLabel);
}

std::string formatSamples(const RunResult &run)
{
    const Index samples = scoredSamples(run);
    if (samples == 0 || samples >= fewSamples)
        return samples == 0 ? "" : std::to_string(samples);
    const Range range = proportionOf(run.accuracy().value_or(0), samples);
    return fmt::format("{} ({:.0f} to {:.0f} %)", samples, range.low, range.high);
}

std::vector<std::pair<std::string, std::string>> shownScores(const KindInfo &kind,
                                                             const std::vector<SharedRun> &runs)
{
    const auto isUnscored = [](const SharedRun &run) {
        return run->spec.is<Adaptation>() && run->status == RunStatus::Done && !run->accuracy();
    };
    if (!runs.empty() && std::ranges::all_of(runs, isUnscored))
        return {};
    auto scores = kind.scores;
    if (!std::ranges::contains(runs, RunStatus::Done, &RunResult::status))
        return scores;
    for (const auto &[key, heading] : {std::pair{mapScore, "mAP"},
                                       {"exact-match", "Exact match"},
                                       {hScore, "H-score"},
                                       {easyMapScore, "Easy"},
                                       {mediumMapScore, "Medium"},
                                       {hardMapScore, "Hard"}}) {
        if (!std::ranges::contains(scores | std::views::keys, key))
            scores.emplace_back(key, heading);
    }
    std::erase_if(scores, [&](const auto &score) {
        return std::ranges::none_of(
            runs, [&](const SharedRun &run) { return run->scores.contains(score.first); });
    });
    return scores;
}

std::vector<SummaryRow> summarise(const std::vector<SharedRun> &runs)
{
    std::vector<Group> groups;
    std::map<std::tuple<MethodChoice, Conditions, std::string>, std::size_t> groupOf;
    RunsBySpec finished;
    for (const SharedRun &run : runs) {
        if (run->status != RunStatus::Done || !finished.emplace(run->spec, run.get()).second)
            continue;
        const auto add = [&](const Variant &variant) {
            const auto [entry, isNew] = groupOf.try_emplace(
                {run->spec.method, run->spec.conditions, variant.name}, groups.size());
            if (isNew)
                groups.emplace_back();
            groups[entry->second].push_back({run.get(), variant});
        };
        const std::vector<Variant> variants = run->variants();
        std::ranges::for_each(variants, add);
        if (variants.empty())
            add({.scores = run->scores});
    }
    std::vector<SummaryRow> rows;
    rows.reserve(groups.size());
    for (const Group &group : groups)
        rows.push_back(summariseGroup(group, finished));
    for (const Pick &pick : picksOf(runs))
        rows.push_back(summarisePick(pick, finished));
    qualifyKeys(rows);
    return rows;
}

std::vector<Remark> remarksOn(std::vector<SharedRun> runs)
{
    std::ranges::stable_partition(
        runs, [](const SharedRun &run) { return run->status != RunStatus::Done; });
    std::vector<Remark> remarks;
    std::map<std::pair<std::string, std::string>, std::size_t> placeOf;
    for (const SharedRun &run : runs) {
        Strings texts = run->log.notes;
        if (run->status != RunStatus::Done)
            texts.insert(texts.begin(),
                         nameOf(run->status) + (run->message.empty() ? "" : ": " + run->message));
        for (const std::string &text : texts) {
            const std::string method =
                run->name.empty() ? describe(MethodChoice{run->spec.method.id}) : run->name;
            const auto [entry, isNew] = placeOf.try_emplace({method, text}, remarks.size());
            if (isNew)
                remarks.push_back({method, text});
            remarks[entry->second].runIds.push_back(std::to_string(run->id));
        }
    }
    return remarks;
}

std::string formatScore(std::optional<double> score)
{
    return score ? fmt::format("{:.1f}", *score) : "-";
}

} // namespace shiftlab
