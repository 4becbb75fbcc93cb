#include "core/deep/DomainLoss.h"

#include "core/deep/Losses.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

/// One domain's rows of a batch, and their effect on the running statistics.
struct Side
{
    Index first;
    Index count;
    double share;  ///< The batch's share of the running averages.
    Matrix logits; ///< Centred.
    Matrix covariance;
    Matrix mean;
    double hiddenVariance = 0;

    Side(const Outputs &outputs, Index firstRow, Index rows, FloatMatrix &runningCovariance,
         FloatMatrix &runningMean)
        : first(firstRow),
          count(rows),
          share(runningMean.size() == 0 ? 1 : 0.1),
          logits(outputs.logits.middleRows(first, count).cast<double>())
    {
        const auto hidden = outputs.hidden.middleRows(first, count);
        const Eigen::RowVectorXf hiddenMean =
            Eigen::RowVectorXf::Constant(count, 1 / float(count)) * hidden;

        for (const auto &row : hidden.rowwise())
            hiddenVariance += (row - hiddenMean).squaredNorm() / double(count);
        logits.rowwise() -= columnMeans(logits);
        covariance = blend(shiftlab::covariance(logits), runningCovariance);
        mean = blend(hiddenMean.cast<double>(), runningMean);
    }

    Matrix blend(Matrix batch, FloatMatrix &running) const
    {
        if (share < 1)
            batch = share * batch + (1 - share) * running.cast<double>();
        running = batch.cast<float>();
        return batch;
    }

    void throughCovariance(const Matrix &gradient, Outputs &gradients) const
    {
        const Matrix onLogits = 2 * share / double(count - 1) * logits * gradient;
        gradients.logits.middleRows(first, count) += onLogits.cast<float>();
    }

    void throughMean(const Matrix &gradient, Outputs &gradients) const
    {
        const Eigen::RowVectorXf onEachRow = (share / double(count) * gradient).cast<float>();
        gradients.hidden.middleRows(first, count).rowwise() += onEachRow;
    }
};

double inverseOrZero(double value)
{
    return value > 0 ? 1 / value : 0;
}

std::string stateName(std::string_view statistic, std::size_t side)
{
    return fmt::format("{}{}{}", optimiserPrefix, statistic, side);
}

} // namespace

std::vector<Term> DomainLoss::add(const Outputs &outputs, Index sourceRows, Index targetRows,
                                  Outputs &gradients)
{
    const Side source(outputs, 0, sourceRows, m_covariances[0], m_means[0]);
    const Side target(outputs, outputs.logits.rows() - targetRows, targetRows, m_covariances[1],
                      m_means[1]);
    const auto classes = double(outputs.logits.cols());

    std::vector<Term> terms;
    const auto include = [&](const char *name, double weight, double freeingFactor,
                             const Discrepancy &loss, auto propagate) {
        if (weight == 0)
            return;
        weight *= m_weights.scaleFree ? freeingFactor : 1;
        (source.*propagate)(weight * loss.sourceGradient, gradients);
        (target.*propagate)(weight * loss.targetGradient, gradients);
        terms.push_back({name, weight * loss.value});
    };
    const double covarianceSize = ((source.covariance + target.covariance) / 2).squaredNorm();
    include("CORAL", m_weights.coral, 4 * classes * classes * inverseOrZero(covarianceSize),
            coralLoss(source.covariance, target.covariance), &Side::throughCovariance);

    const Discrepancy logCoral = logCoralLoss(source.covariance, target.covariance);
    include("LogCORAL", m_weights.logCoral, classes, logCoral, &Side::throughCovariance);
    m_distance = 2 * classes * std::sqrt(logCoral.value);

    const double hiddenVariance = (source.hiddenVariance + target.hiddenVariance) / 2;
    include("mean", m_weights.mean, double(outputs.hidden.cols()) * inverseOrZero(hiddenVariance),
            meanLoss(source.mean, target.mean), &Side::throughMean);
    return terms;
}

CovariancePair DomainLoss::covariances() const
{
    return {.source = m_covariances[0].cast<double>(), .target = m_covariances[1].cast<double>()};
}

void DomainLoss::saveTo(Weights &checkpoint) const
{
    for (std::size_t side = 0; side < 2 && m_means[side].size() > 0; ++side) {
        checkpoint[stateName("covariance", side)] = Array::of(m_covariances[side]);
        checkpoint[stateName("mean", side)] = Array::of(m_means[side]);
    }
}

void DomainLoss::loadFrom(const Weights &checkpoint)
{
    for (std::size_t side = 0; side < 2 && checkpoint.contains(stateName("mean", side)); ++side) {
        m_covariances[side] = checkpoint.at(stateName("covariance", side)).matrix();
        m_means[side] = checkpoint.at(stateName("mean", side)).matrix();
    }
}

} // namespace shiftlab
