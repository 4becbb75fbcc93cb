#include "core/adapt/ils/IlsTrainer.h"

namespace shiftlab {

IlsTrainer::IlsTrainer(const IlsOptions &options, RunContext &context)
    : m_options(&options), m_context(&context)
{
}

DomainMaps IlsTrainer::train(const IlsDomains &domains, int classCount)
{
    IlsCost cost = costOf(domains, classCount);
    const SolverSummary summary = minimise(
        cost.manifold(), std::ref(cost), m_round == 0 ? cost.start() : cost.resume(m_point),
        *m_options, [&](const SolverStep &step) { report(cost, step); });
    m_point = summary.point;
    ++m_round;

    // Self-training takes only a few steps a round, on purpose.
    if (summary.termination == Termination::IterationLimit && m_options->iterations > 0
        && m_options->rounds == 0) {
        m_context->note(
            fmt::format("stopped at the limit of {}", counted(m_options->iterations, "iteration")));
    }
    DomainMaps maps{domains[0].centre, domains[1].centre};
    for (const std::size_t side : {0, 1})
        maps[side].project(cost.embedding(m_point, side));
    return maps;
}

IlsCost IlsTrainer::costOf(const IlsDomains &domains, int classCount) const
{
    const LabelledRows &source = domains[0].labelled;
    const LabelledRows &target = domains[1].labelled;
    Labels labels = source.labels;
    labels.append_range(target.labels);
    std::vector<Pair> pairs =
        samplePairs(labels, classCount, m_options->pairs, m_context->random());

    std::array<Indices, 2> pairedRows;
    for (const Index row : keepPairedRows(pairs)) {
        if (row < source.size())
            pairedRows[0].push_back(source.rows[row]);
        else
            pairedRows[1].push_back(target.rows[row - source.size()]);
    }
    const auto sideOf = [&](std::size_t side) {
        const IlsDomain &domain = domains[side];
        const Matrix paired = domain.centre(*domain.rows, pairedRows[side], m_context->stop());
        return IlsSide{domain.covariance, paired.cast<float>(), domain.start, domain.scale};
    };
    return {{sideOf(0), sideOf(1)}, std::move(pairs), *m_options, m_options->spread};
}

void IlsTrainer::report(const IlsCost &cost, const SolverStep &step)
{
    std::vector<Term> terms{{"cost", step.cost}};
    terms.append_range(cost.terms());
    terms.push_back({"gradient norm", step.gradientNorm});
    const int rounds = m_options->rounds;
    m_context->report((m_round + step.fractionDone) / (rounds + 1),
                      rounds > 0 ? fmt::format("round {} of {}", m_round, rounds)
                                 : fmt::format("iteration {}", step.iteration),
                      terms);
    // Later steps are recorded more sparsely, so that a long run's path stays small.
    if (m_steps % (1 + m_steps / 16) == 0)
        m_context->log().path.emplace_back(cost.latentCovariances()).step = m_steps;
    ++m_steps;
}

} // namespace shiftlab
