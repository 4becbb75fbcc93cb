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
    double share;       ///< The batch's share of the running averages.
    Matrix logits;      ///< Centred.
    FloatMatrix hidden; ///< Centred.
    Matrix covariance;
    Matrix moments;

    Side(const Outputs &outputs, Index firstRow, Index rows, FloatMatrix &runningCovariance,
         FloatMatrix &runningMoments)
        : first(firstRow),
          count(rows),
          share(runningMoments.size() == 0 ? 1 : 0.1),
          logits(outputs.logits.middleRows(first, count).cast<double>()),
          hidden(outputs.hidden.middleRows(first, count))
    {
        logits.rowwise() -= columnMeans(logits);
        covariance = blend(shiftlab::covariance(logits), runningCovariance);

        const Eigen::RowVectorXf mean =
            Eigen::RowVectorXf::Constant(count, 1 / float(count)) * hidden;
        hidden.rowwise() -= mean;
        moments.resize(1, mean.size() + 1);
        moments << mean.cast<double>(), hidden.squaredNorm() / double(count);
        moments = blend(moments, runningMoments);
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

    void throughMoments(const Matrix &gradient, Outputs &gradients) const
    {
        const Eigen::RowVectorXf scaled = (share / double(count) * gradient).cast<float>();
        gradients.hidden.middleRows(first, count) +=
            (2 * scaled[hidden.cols()] * hidden).rowwise() + scaled.head(hidden.cols());
    }
};

std::string stateName(std::string_view statistic, std::size_t side)
{
    return fmt::format("{}{}{}", optimiserPrefix, statistic, side);
}

} // namespace

std::vector<Term> DomainLoss::add(const Outputs &outputs, Index sourceRows, Index targetRows,
                                  Outputs &gradients, double progress)
{
    const Side source(outputs, 0, sourceRows, m_covariances[0], m_moments[0]);
    const Side target(outputs, outputs.logits.rows() - targetRows, targetRows, m_covariances[1],
                      m_moments[1]);
    const auto classes = double(outputs.logits.cols());

    std::vector<Term> terms;
    const auto include = [&](const char *name, double weight, const Discrepancy &loss,
                             auto propagate) {
        if (weight == 0)
            return;
        weight *= m_weights.scaleFree ? std::min(1.0, 2 * progress) : 1;
        (source.*propagate)(weight * loss.sourceGradient, gradients);
        (target.*propagate)(weight * loss.targetGradient, gradients);
        terms.push_back({name, weight * loss.value});
    };
    const bool scaleFree = m_weights.scaleFree;
    const Discrepancy coral =
        (scaleFree ? relativeCoralLoss : coralLoss)(source.covariance, target.covariance);
    const Discrepancy logCoral = logCoralLoss(source.covariance, target.covariance);
    const Discrepancy mean =
        (scaleFree ? relativeMeanLoss : meanLoss)(source.moments, target.moments);
    include("CORAL", m_weights.coral, coral, &Side::throughCovariance);
    include("LogCORAL", m_weights.logCoral * (scaleFree ? classes : 1), logCoral,
            &Side::throughCovariance);
    include("mean", m_weights.mean, mean, &Side::throughMoments);
    m_distance = 2 * classes * std::sqrt(logCoral.value);
    return terms;
}

CovariancePair DomainLoss::covariances() const
{
    return {.source = m_covariances[0].cast<double>(), .target = m_covariances[1].cast<double>()};
}

void DomainLoss::saveTo(Weights &checkpoint) const
{
    for (std::size_t side = 0; side < 2 && m_moments[side].size() > 0; ++side) {
        checkpoint[stateName("covariance", side)] = Array::of(m_covariances[side]);
        checkpoint[stateName("moments", side)] = Array::of(m_moments[side]);
    }
}

void DomainLoss::loadFrom(const Weights &checkpoint)
{
    for (std::size_t side = 0; side < 2 && checkpoint.contains(stateName("moments", side));
         ++side) {
        m_covariances[side] = checkpoint.at(stateName("covariance", side)).matrix();
        m_moments[side] = checkpoint.at(stateName("moments", side)).matrix();
    }
}

} // namespace shiftlab
