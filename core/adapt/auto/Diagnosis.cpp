#include "core/adapt/auto/Diagnosis.h"

#include "core/adapt/auto/Alignment.h"
#include "core/adapt/auto/ClassShares.h"
#include "core/adapt/auto/Readings.h"
#include "core/adapt/auto/ShiftTests.h"
#include "core/base/Hash.h"
#include "core/model/ClassScores.h"

#include <cmath>

namespace shiftlab {
namespace {

// Values of relativeGap(). Beyond the first, the source's models begin to extrapolate, and the
// class shares that they suggest mean less. Beyond the last, they say nothing of the unaligned
// target.
constexpr double nearGap = 1;
constexpr double wideGap = 2;
constexpr double farGap = 4;

constexpr double smallError = 0.05;
constexpr Index amplePerClass = 50;

/// The most that the clusters count against the aligned models. What is left shows as doubt where
/// the two disagree. Free self-training can give a confusable cluster to an absent class.
constexpr double highWeight = 0.85;
constexpr double lowWeight = 0.5;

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
        const bool hasShifted =
            meansDiffer(m_source, shares, m_embedded) || staysApart(m_unadapted);
        if (!hasShifted && !lacksLabels())
            return withoutShift(shares);
        const double gap = relativeGap(m_source, shares, m_embedded);
        if (m_shape == ClassShape::Overlapping)
            return withOverlap(gap);
        Diagnosis result = withClusters(gap > farGap);
        result.account.insert(0, hasShifted
                                     ? "the target has shifted; "
                                     : "no shift was found, but the source has few labels; ");
        return result;
    }

private:
    /// Few labels leave so much to learn that the target's clusters help even without a shift.
    bool lacksLabels() const
    {
        return m_shape != ClassShape::Overlapping && m_source.blend.error > smallError
               && m_source.sample.size() < amplePerClass * m_source.classCount;
    }

    bool staysApart(const Start &start) const
    {
        return keepsToItself(start.space, m_source.sample.labels, bestClasses(start.probabilities),
                             m_stop);
    }

    Diagnosis diagnosis(Transform alignment, const Start &start, RowVector factors,
                        std::string account) const
    {
        Matrix probabilities =
            factors.size() > 0 ? reweighted(start.probabilities, factors) : start.probabilities;
        const bool keepsBalance = factors.size() == 0;
        return {.alignment = std::move(alignment),
                .classFactors = std::move(factors),
                .space = std::make_shared<JointSpace>(start.space),
                .shape = m_shape,
                .keepsBalance = keepsBalance,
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

    Diagnosis withoutShift(const RowVector &shares) const
    {
        if (!sharesDiffer(m_unadapted.probabilities, m_source.shares, shares))
            return unaligned({}, "no shift was found, so this is Baseline");
        // Models that hardly err have little to gain from the shares.
        const double trust =
            std::lerp(halfTrust, fullTrust, ramp(m_source.blend.error, 0, smallError));
        return unaligned(shareFactors(m_source.shares, shares, trust),
                         "only the class balance has changed, so Baseline was adjusted to it");
    }

    Diagnosis withOverlap(double gap) const
    {
        if (gap > farGap) {
            const Transform moved = alignmentUnder(m_source.shares);
            return diagnosis(moved, startAfter(moved), {},
                             "the target lies far outside the source, so its columns were moved "
                             "onto the source's, which assumes the same class balance");
        }
        if (gap >= wideGap) {
            Diagnosis unsure = unaligned(
                {}, "the target has shifted widely and the classes overlap, so no adaptation is "
                    "safe; this is Baseline, and a few target labels would help most");
            unsure.keepsBalance = false;
            return unsure;
        }
        const double trust = halfTrust * (1 - ramp(gap, nearGap, wideGap));
        const RowVector shares = estimateShares(m_unadapted.probabilities, m_source.shares, trust);
        return unaligned(shareFactors(m_source.shares, shares, trust),
                         "the target has shifted, but the classes overlap, so moving it could do "
                         "harm; Baseline was only adjusted towards its class balance");
    }

    /// How far the balanced reading is believed, from 0 to 1. It is refuted if the target's
    /// clusters resist the source's balance, or if the free reading is far from that balance.
    double beliefInBalance(const BalancedReading &balanced, const Matrix &free) const
    {
        const double resisted = imbalance(balanced.probabilities, m_source.shares);
        const double found = imbalance(free, m_source.shares);
        // A target with a clear cluster in every class's place needs no second opinion.
        if (resisted < 0.15 && balanced.returned > 0.8
            && relativeClassSpread(m_source, m_scaled) > 0.7)
            return 1;
        return 1 - ramp((resisted + found) / 2, 0.22, 0.34);
    }

    /// From 0 to 1. Clusters mislead now and then, so they count only if the alignment leaves the
    /// domains apart, or leaves the models less sure than they were of held-out source rows.
    double needForClusters(const Start &aligned) const
    {
        if (lacksLabels() || staysApart(aligned))
            return 1;
        const double sourceDoubt = std::max(1 - m_source.blend.confidence, 1e-3);
        return ramp((1 - meanConfidence(aligned.probabilities)) / sourceDoubt, 1, 1.3);
    }

    Diagnosis withClusters(bool isFar) const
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
            keepsBalance ? diagnosis(balancedAlignment, aligned, {},
                                     "its clusters fit the source's class balance, so its columns "
                                     "were moved onto the source's")
                         : diagnosis(freeAlignment, realigned,
                                     shareFactors(m_source.shares, columnMeans(vote), halfTrust),
                                     "its class balance seems to differ, so its columns were moved "
                                     "onto the source's under its own balance");
        result.alternatives.append_range(
            std::array{result.probabilities, balanced.probabilities, free});

        // If plain neighbours read the target better than the source's models, those count little.
        const double most = keepsBalance || balanced.prefersCounts ? highWeight : lowWeight;
        const double weight = most * needForClusters(keepsBalance ? aligned : realigned);
        result.probabilities += weight * (vote - result.probabilities);
        result.relabels = weight > 0;
        if (result.relabels) {
            const char *freeMethod = curved ? "smoothing over neighbours" : "self-training";
            result.account += "; the clusters then corrected the labels, by "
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

std::shared_ptr<const Diagnosis> diagnosisOf(const SourceModel &source, const TrainingView &view,
                                             const LabelledRows &labelled, const Indices &rows,
                                             RunContext &context)
{
    const std::string key =
        fmt::format("{} {} {}", view.source->key, hashOf(labelled), hashOf(bytesOf<Index>(rows)));
    return view.target->memo.get(key, [&] {
        context.report(0.3, "comparing the domains");
        const Matrix target = Transform()(*view.target->rows, rows);
        return Examination(source, *view.source, target, context).conclude();
    });
}

} // namespace shiftlab
