#pragma once

#include "core/adapt/ils/IlsOptions.h"
#include "core/adapt/ils/IlsStart.h"

namespace shiftlab {

/// A map for the source's rows, then one for the target's.
using DomainMaps = std::array<Transform, 2>;

/// Minimises the ILS cost. It may be given new labels and asked again, and then goes on from the
/// projections and the metric that it reached.
class IlsTrainer
{
public:
    IlsTrainer(const IlsOptions &options, RunContext &context);

    /// Draws pairs from the labelled rows, and returns the maps into the latent space.
    DomainMaps train(const IlsDomains &domains, int classCount);

private:
    IlsCost costOf(const IlsDomains &domains, int classCount) const;
    void report(const IlsCost &cost, const SolverStep &step);

    const IlsOptions *m_options;
    RunContext *m_context;
    Vector m_point; ///< Where the last training ended.
    int m_round = 0;
    int m_steps = 0; ///< Reported so far, in all rounds.
};

} // namespace shiftlab
