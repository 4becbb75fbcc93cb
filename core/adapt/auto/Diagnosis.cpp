#include "core/adapt/auto/Diagnosis.h"

#include "core/adapt/auto/Alignment.h"
#include "core/adapt/auto/ClassShares.h"
#include "core/adapt/auto/Knob.h"
#include "core/adapt/auto/Readings.h"
#include "core/model/ClassScores.h"

#include <fmt/format.h>

namespace shiftlab {
namespace {

/// 0 up to `from`, and rising to 1 at `to`.
double ramp(double value, double from, double to)
{
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

/// Goes through the cases that docs/methods/auto.md lists.
class Examination
{
public:
    Examination(const SourceModel &source, const Domain &sourceDomain, const Matrix &target,
                RunContext &context)
        : m_source(source),
          m_sourceDomain(sourceDomain),
          m_target(target),
          m_context(context),
          m_stop(context.stop()),
          m_scaled(source.scale.transform(target, m_stop)),
          m_embedded(outlierLimit(target.cols())(m_scaled, m_stop)),
          m_unadapted(source, m_embedded, m_stop),
          m_shape(classShapeOf(source, m_unadapted.space, m_stop))
    {
    }

    Diagnosis conclude() const
    {
        const Matrix &unadapted = m_unadapted.probabilities;
        if (m_target.rows() < std::max(10, 2 * m_source.classCount))
            return unaligned({}, "the target has too few rows to adapt to, so this is Baseline");

        const RowVector shares = estimateShares(unadapted, m_source.shares, fullTrust);
        // With few rows the columns show little, but the models' doubt still shows a shift.
        const bool isDoubtful =
            meanConfidence(reweighted(unadapted, shareFactors(m_source.shares, shares, fullTrust)))
            < m_source.blend.confidence - knob("DOUBT", 0.05);
        if (!isDoubtful && !hasShifted(m_source, shares, m_embedded)) {
            if (!sharesDiffer(unadapted, m_source.shares, shares))
                return unaligned({}, "no shift was found, so this is Baseline");
            return unaligned(shareFactors(m_source.shares, shares, fullTrust),
                             "only the class balance has changed, so Baseline was adjusted to it");
        }
        // The source's models say nothing of rows that lie far outside all that they have seen.
        const bool isFar = relativeGap(m_source, shares, m_embedded) > knob("FAR", 4);
        if (knob("DEBUG", 0) > 0)
            fmt::print(stderr, "D gap={:.2f} ", relativeGap(m_source, shares, m_embedded));
        return m_shape == ClassShape::Overlapping ? adjustBalance(isFar) : followClusters(isFar);
    }

private:
    Diagnosis diagnosis(Transform alignment, const Start &start, RowVector factors,
                        std::string account) const
    {
        Matrix probabilities =
            factors.size() > 0 ? reweighted(start.probabilities, factors) : start.probabilities;
        return {.alignment = std::move(alignment),
                .classFactors = std::move(factors),
                .space = std::make_shared<JointSpace>(start.space),
                .shape = m_shape,
                .probabilities = std::move(probabilities),
                .alternatives = {m_unadapted.probabilities},
                .account = std::move(account)};
    }

    Diagnosis unaligned(RowVector factors, std::string account) const
    {
        return diagnosis(outlierLimit(m_target.cols()), m_unadapted, std::move(factors),
                         std::move(account));
    }

    Transform alignmentUnder(const RowVector &shares) const
    {
        return alignment(m_source, shares, m_scaled);
    }

    Start startAfter(const Transform &alignment) const
    {
        return {m_source, alignment(m_scaled, m_stop), m_stop};
    }

    Diagnosis adjustBalance(bool isFar) const
    {
        if (isFar) {
            const Transform moved = alignmentUnder(m_source.shares);
            return diagnosis(moved, startAfter(moved), {},
                             "the target lies far outside the source, so its columns were moved "
                             "onto the source's, which assumes the same class balance");
        }
        const RowVector shares =
            estimateShares(m_unadapted.probabilities, m_source.shares, halfTrust);
        return unaligned(shareFactors(m_source.shares, shares, halfTrust),
                         "the target has shifted, but the classes overlap, so moving it could do "
                         "harm; Baseline was only adjusted towards its class balance");
    }

    /// How far the balanced reading is believed, from 0 to 1. It is refuted if the target's
    /// clusters resist the source's balance, or if the free reading is far from that balance.
    double beliefInBalance(const BalancedReading &balanced, const Matrix &free) const
    {
        const double resisted = imbalance(balanced.probabilities, m_source.shares);
        const double found = imbalance(free, m_source.shares);
        const double spread = relativeClassSpread(m_source, m_scaled);
        if (knob("DEBUG", 0) > 0)
            fmt::print(stderr, "hB={:.2f} hC={:.2f} spread={:.2f} ret={:.2f} ", resisted, found,
                       spread, balanced.returned);
        // A target that has every class's place filled needs no second opinion.
        if (resisted < 0.15 && balanced.returned > 0.8 && spread > 0.7)
            return 1;
        return 1 - ramp((resisted + found) / 2, knob("LO", 0.22), knob("HI", 0.34));
    }

    Diagnosis followClusters(bool isFar) const
    {
        const bool curved = m_shape == ClassShape::Curved;
        const Transform balancedAlignment = alignmentUnder(m_source.shares);
        const Start aligned = startAfter(balancedAlignment);
        std::optional<Start> counts;
        if (m_source.scale.takesRoots)
            counts.emplace(m_source, Transform()(*m_sourceDomain.rows, m_source.sample.rows),
                           m_target, m_stop);
        m_context.report(0.45, "trying the source's class balance");
        const BalancedReading balanced = readBalanced(
            m_source, {m_unadapted, aligned, counts ? &*counts : nullptr}, curved, m_stop);

        // The free reading gives shares, the shares give an alignment, and that is read again.
        m_context.report(0.7, "estimating the target's class balance");
        const Start &first = balanced.prefersCounts ? *counts : isFar ? aligned : m_unadapted;
        const Matrix firstReading =
            (first.probabilities + 2 * readFreely(m_source, first, curved, m_stop)) / 3;
        const Transform freeAlignment = alignmentUnder(columnMeans(firstReading));
        const Start realigned(m_source, freeAlignment(m_scaled, m_stop), aligned.space, m_stop);
        const Matrix free =
            0.6 * firstReading + 0.4 * readFreely(m_source, realigned, curved, m_stop);

        const double belief = beliefInBalance(balanced, free);
        const Matrix vote = belief * balanced.probabilities + (1 - belief) * free;
        const bool keepsBalance = belief > 0.5;
        Diagnosis result =
            keepsBalance
                ? diagnosis(
                      balancedAlignment, aligned, {},
                      "the target has shifted and its clusters fit the source's class balance, "
                      "so its columns were moved onto the source's")
                : diagnosis(freeAlignment, realigned,
                            shareFactors(m_source.shares, columnMeans(vote), knob("TRUST", 0.5)),
                            "the target has shifted and its class balance seems to differ, so its "
                            "columns were moved onto the source's under its own balance");

        // Clusters mislead now and then. They count only as far as the aligned models are less
        // sure of the target than they were of held-out source rows.
        const double doubt = 1 - meanConfidence((keepsBalance ? aligned : realigned).probabilities);
        const double doubtRatio = doubt / std::max(1 - m_source.blend.confidence, 1e-3);
        const double weight = (keepsBalance ? knob("W", 0.85) : knob("WF", 0.75))
                              * ramp(doubtRatio, knob("D0", 0.8), knob("D1", 1.1));
        if (knob("DEBUG", 0) > 0)
            fmt::print(stderr, "belief={:.2f} doubt={:.2f} ", belief, doubtRatio);
        result.alternatives.append_range(
            std::array{result.probabilities, balanced.probabilities, free});
        result.probabilities += weight * (vote - result.probabilities);
        result.relabels = weight > 0;
        if (result.relabels) {
            const char *freeMethod = curved ? "smoothing over neighbours" : "self-training";
            result.account += "; its clusters then corrected the labels, by "
                              + (keepsBalance ? balanced.leaders : freeMethod);
        }
        return result;
    }

    const SourceModel &m_source;
    const Domain &m_sourceDomain;
    const Matrix &m_target;
    RunContext &m_context;
    const std::stop_token &m_stop;
    Matrix m_scaled;
    Matrix m_embedded;
    Start m_unadapted;
    ClassShape m_shape;
};

} // namespace

Diagnosis diagnose(const SourceModel &source, const Domain &sourceDomain, const Matrix &target,
                   RunContext &context)
{
    context.report(0.3, "comparing the domains");
    return Examination(source, sourceDomain, target, context).conclude();
}

} // namespace shiftlab
