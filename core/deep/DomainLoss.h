#pragma once

#include "core/base/RunContext.h"
#include "core/deep/Network.h"

namespace shiftlab {

struct DomainWeights
{
    double coral = 0;
    double logCoral = 0;
    double mean = 0;

    /// Uses the relative CORAL and mean losses, and multiplies LogCORAL by the number of classes,
    /// so that one weight suits any data. The weights also grow from 0 over the first half of
    /// training: aligning domains before there are classes to align would match the wrong ones.
    bool scaleFree = true;

    bool adapts() const { return coral > 0 || logCoral > 0 || mean > 0; }
};

/// The losses that pull two domains together: on the covariances of their logits, and on the means
/// of their last hidden layer. Each statistic is a running average, 0.9 of its last value (which
/// gets no gradient) and 0.1 of the batch's.
class DomainLoss
{
public:
    explicit DomainLoss(const DomainWeights &weights) : m_weights(weights) {}

    bool adapts() const { return m_weights.adapts(); }

    /// The first `sourceRows` rows are the source's and the last `targetRows` the target's. Adds to
    /// the gradients, and returns the weighted terms. `progress` is the share of training that is
    /// done.
    std::vector<Term> add(const Outputs &outputs, Index sourceRows, Index targetRows,
                          Outputs &gradients, double progress = 1);

    // These two describe the running covariances.
    CovariancePair covariances() const;
    double logEuclideanDistance() const { return m_distance; }

    /// The running averages travel with a checkpoint.
    void saveTo(Weights &checkpoint) const;
    void loadFrom(const Weights &checkpoint);

private:
    DomainWeights m_weights;
    std::array<FloatMatrix, 2> m_covariances;
    std::array<FloatMatrix, 2> m_moments;
    double m_distance = 0;
};

} // namespace shiftlab
