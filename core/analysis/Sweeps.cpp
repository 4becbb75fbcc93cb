#include "core/analysis/Sweeps.h"

#include "core/kinds/adaptation/MethodList.h"

#include <cmath>

namespace shiftlab {
namespace {

struct Sweep
{
    std::vector<const RunResult *> runs;
    Parameters fixed;

    const RunSpec &spec() const { return runs.front()->spec; }
};

std::vector<Sweep> sweepsOf(const std::vector<SharedRun> &runs)
{
    std::map<std::pair<std::string, Conditions>, Sweep> groups;
    for (const SharedRun &run : runs) {
        const MethodChoice &method = run->spec.method;
        // Controls differ because the methods that they match do.
        if (run->status != RunStatus::Done || !run->scores.contains(validationScoreName)
            || !run->spec.is<Adaptation>() || !run->spec.conditions.adaptation()->selection
            || !findMethod(method.id) || matchedControl(method).id == method.id)
            continue;
        Sweep &sweep =
            groups.try_emplace({method.id, run->spec.conditions}, Sweep{.fixed = method.parameters})
                .first->second;
        sweep.runs.push_back(run.get());
        std::erase_if(sweep.fixed, [&](const auto &entry) {
            return !std::ranges::contains(method.parameters, entry);
        });
    }
    std::vector<Sweep> sweeps;
    for (auto &[key, sweep] : groups) {
        if (sweep.fixed.size() < sweep.spec().method.parameters.size())
            sweeps.push_back(std::move(sweep));
    }
    return sweeps;
}

/// Ties go to the earlier run.
Pick pickBy(const Sweep &sweep, std::string_view score)
{
    std::map<std::tuple<Task, int, std::uint64_t>, const RunResult *> best;
    for (const RunResult *run : sweep.runs) {
        if (!run->scores.contains(score))
            continue;
        const RunResult *&leader = best[{run->spec.task, run->spec.trial, run->spec.seed}];
        if (!leader || scoreOf(run->scores, score) > scoreOf(leader->scores, score))
            leader = run;
    }
    Pick pick{{sweep.spec().method.id, sweep.fixed}, score != validationScoreName};
    for (const auto &[split, run] : best)
        pick.runs.push_back(run);
    return pick;
}

SweepCurve curveOf(const Sweep &sweep, const Parameter &parameter)
{
    std::map<std::pair<double, std::string>, Eigen::Array3d> sums; // Score, accuracy, count.
    for (const RunResult *run : sweep.runs) {
        const std::string &value = run->spec.method.parameters.at(parameter.key);
        sums.try_emplace({parseReal(value).value_or(0), value}, 0, 0, 0).first->second +=
            Eigen::Array3d(*scoreOf(run->scores, validationScoreName),
                           run->accuracy().value_or(NAN), 1);
    }
    const RunSpec &spec = sweep.spec();
    SweepCurve curve{
        fmt::format("{}: {}", methodNamed(spec.method.id).name, describe(spec.conditions)),
        parameter, nameOf(*spec.conditions.adaptation()->selection)};
    for (const auto &[value, sum] : sums) {
        curve.values.push_back(value.second);
        curve.scores.push_back(sum[0] / sum[2]);
        curve.accuracies.push_back(sum[1] / sum[2]);
    }
    return curve;
}

} // namespace

std::vector<Pick> picksOf(const std::vector<SharedRun> &runs)
{
    std::vector<Pick> picks;
    for (const Sweep &sweep : sweepsOf(runs))
        picks.insert(picks.end(),
                     {pickBy(sweep, validationScoreName), pickBy(sweep, accuracyScore)});
    std::erase_if(picks, [](const Pick &pick) { return pick.runs.empty(); });
    return picks;
}

std::vector<double> SweepCurve::positions() const
{
    std::vector<double> numbers;
    for (const std::string &value : values)
        numbers.push_back(parseReal(value).value_or(double(numbers.size() + 1)));
    return numbers;
}

std::vector<SweepCurve> sweepCurves(const std::vector<SharedRun> &runs)
{
    std::vector<SweepCurve> curves;
    for (const Sweep &sweep : sweepsOf(runs)) {
        for (const Parameter &parameter : methodNamed(sweep.spec().method.id).schema.parameters) {
            if (!sweep.fixed.contains(parameter.key))
                curves.push_back(curveOf(sweep, parameter));
        }
    }
    return curves;
}

} // namespace shiftlab
