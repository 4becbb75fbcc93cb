#include "core/experiment/Summary.h"

#include <cmath>
#include <ranges>
#include <set>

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

std::optional<double> spreadOverTrials(const std::vector<SharedRun> &runs, std::size_t taskCount)
{
    std::map<std::pair<std::uint64_t, int>, std::vector<Scores>> byTrial;
    for (const SharedRun &run : runs)
        byTrial[{run->spec.seed, run->spec.trial}].push_back(run->scores);
    std::vector<double> means;
    for (const auto &[trial, scores] : byTrial) {
        const auto mean = scoreOf(meanScores(scores), accuracyScore);
        if (!mean || scores.size() != taskCount)
            return std::nullopt;
        means.push_back(*mean);
    }
    if (means.size() < 2)
        return std::nullopt;
    return std::sqrt(
        covariance(Eigen::Map<const Matrix>(means.data(), std::ssize(means), 1))(0, 0));
}

SummaryRow summariseGroup(const std::vector<SharedRun> &runs)
{
    const RunSpec &spec = runs.front()->spec;
    SummaryRow row{spec.method.id, spec.method, spec.conditions, int(runs.size())};
    std::map<Task, std::vector<Scores>> trials;
    for (const SharedRun &run : runs)
        trials[run->spec.task].push_back(run->scores);
    for (const auto &[task, scores] : trials)
        row.byTask[task] = meanScores(scores);
    row.scores = meanScores(std::views::values(row.byTask) | std::ranges::to<std::vector>());
    row.spread = spreadOverTrials(runs, trials.size());
    return row;
}

void qualifyKey(SummaryRow &row, const std::vector<SummaryRow> &rows)
{
    const auto someOtherDiffers = [&](auto member) {
        return std::ranges::any_of(rows, [&](const SummaryRow &other) {
            return other.method.id == row.method.id && other.*member != row.*member;
        });
    };
    Strings qualifiers;
    if (someOtherDiffers(&SummaryRow::method))
        qualifiers.push_back(changedParameters(row.method));
    if (someOtherDiffers(&SummaryRow::conditions))
        qualifiers.push_back(describe(row.conditions));
    std::erase(qualifiers, "");
    if (!qualifiers.empty())
        row.key = fmt::format("{} ({})", row.key, joined(qualifiers));
}

} // namespace

std::vector<SummaryRow> summarise(const std::vector<SharedRun> &runs)
{
    std::vector<std::vector<SharedRun>> groups;
    std::map<std::pair<MethodChoice, Conditions>, std::size_t> groupOf;
    std::set<RunSpec> seen;
    for (const SharedRun &run : runs) {
        if (run->status != RunStatus::Done || !seen.insert(run->spec).second)
            continue;
        const auto [entry, isNew] =
            groupOf.try_emplace({run->spec.method, run->spec.conditions}, groups.size());
        if (isNew)
            groups.emplace_back();
        groups[entry->second].push_back(run);
    }
    auto rows = groups | std::views::transform(summariseGroup) | std::ranges::to<std::vector>();
    for (SummaryRow &row : rows)
        qualifyKey(row, rows);
    return rows;
}

std::string formatScore(std::optional<double> score)
{
    return score ? fmt::format("{:.1f}", *score) : "-";
}

} // namespace shiftlab
