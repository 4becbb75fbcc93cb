#include "core/analysis/Gain.h"

#include <boost/math/distributions/students_t.hpp>

namespace shiftlab {
namespace {

struct Estimate
{
    double mean = 0;
    double variance = 0; ///< Of the mean.
    double count = 0;
};

Estimate estimateOf(const std::vector<double> &values)
{
    const Eigen::Map<const Matrix> column(values.data(), std::ssize(values), 1);
    return {column.mean(), covariance(column)(0, 0) / double(values.size()), double(values.size())};
}

/// +100 for each scored row that only the run gets right, -100 for each that only the control does.
std::vector<double> rowDifferences(const Classified &run, const Classified &control)
{
    const Labels scored = run.heldOut.scoredTruth();
    const Index rowCount = std::min(std::ssize(scored), std::ssize(control.heldOut.truth));
    std::vector<double> differences;
    for (Index row = 0; row < rowCount; ++row) {
        if (scored[row] == noLabel)
            continue;
        const bool runIsRight = run.heldOut.isRight(row, run.predictions.labels[row]);
        const bool controlIsRight = control.heldOut.isRight(row, control.predictions.labels[row]);
        differences.push_back(100 * (int(runIsRight) - int(controlIsRight)));
    }
    return differences;
}

Gain gainOver(const std::string &control, const Estimate &estimate)
{
    const boost::math::students_t distribution(std::max(estimate.count - 1, 1.0));
    const double margin = quantile(distribution, 0.975) * std::sqrt(estimate.variance);
    return {estimate.mean, estimate.mean - margin, estimate.mean + margin, control};
}

} // namespace

std::string_view Gain::verdict() const
{
    if (low > 0)
        return "helps";
    if (high < 0)
        return "negative transfer";
    return mean < 0 ? "may hurt" : "unclear";
}

std::optional<Gain>
pairedGain(const std::vector<std::pair<const RunResult *, const RunResult *>> &pairs)
{
    std::map<Task, std::vector<double>> trialMeans;
    Estimate overRows;
    for (const auto &[run, control] : pairs) {
        if (!run->classified() || !control->classified())
            continue;
        const std::vector<double> differences =
            rowDifferences(*run->classified(), *control->classified());
        if (differences.empty())
            continue;
        const Estimate trial = estimateOf(differences);
        trialMeans[run->spec.task].push_back(trial.mean);
        overRows = {0, overRows.variance + trial.variance, trial.count};
    }
    if (trialMeans.empty())
        return std::nullopt;
    const std::string &control = pairs.front().second->spec.method.id;
    if (trialMeans.size() == 1) {
        // Trials share their target rows, so more of them do not shrink that part.
        const Estimate overTrials = estimateOf(trialMeans.begin()->second);
        return gainOver(control, {overTrials.mean,
                                  overTrials.variance + overRows.variance / overTrials.count,
                                  overRows.count});
    }
    std::vector<double> taskMeans;
    taskMeans.reserve(trialMeans.size());
    for (const auto &[task, means] : trialMeans)
        taskMeans.push_back(estimateOf(means).mean);
    return gainOver(control, estimateOf(taskMeans));
}

std::string formatGain(const Gain &gain)
{
    return fmt::format("{:+.1f} ({:.1f} to {:.1f})", gain.mean, gain.low, gain.high);
}

} // namespace shiftlab
