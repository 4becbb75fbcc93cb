#include "core/adapt/ils/SelfTraining.h"

#include "core/adapt/Method.h"
#include "core/adapt/SurestLabels.h"
#include "core/adapt/ils/IlsTrainer.h"
#include "core/adapt/ils/LabelSpreading.h"
#include "core/adapt/ils/TargetBalance.h"
#include "core/model/ClassScores.h"

#include <ranges>

namespace shiftlab {
namespace {

/// The projections move within this many principal axes, which makes the rounds cheap.
constexpr int leastAxes = 128;

/// The rounds use about so many rows of each domain. The others are classified as new rows are.
constexpr Index mostRows = 5000;

/// The classifier learns from this share of each class's pseudo-labels.
constexpr double finalShare = 0.9;

/// The first rows, which are a random sample since a domain is shuffled, and enough labelled rows
/// to keep every class at its share. Returns them with a label, or noLabel, for each.
std::pair<Indices, Labels> workingRows(const IlsDomain &domain, int classCount)
{
    const Index size = domain.rows->rows();
    Labels all(size, noLabel);
    for (const auto &[row, label] : std::views::zip(domain.labelled.rows, domain.labelled.labels))
        all[row] = label;
    const double share = double(mostRows) / double(std::max(mostRows, domain.labelled.size()));
    const Labels kept = surestLabels(all, Vector::Zero(size), classCount, share);

    Indices rows;
    Labels labels;
    for (Index row = 0; row < size; ++row) {
        if (kept[row] != noLabel || (row < mostRows && all[row] == noLabel)) {
            rows.push_back(row);
            labels.push_back(kept[row]);
        }
    }
    return {std::move(rows), std::move(labels)};
}

std::shared_ptr<const CovarianceOperator> covarianceOf(const Matrix &rows)
{
    return std::make_shared<CovarianceOperator>(rows, columnMoments(rows));
}

class SelfTrainer
{
public:
    SelfTrainer(const TrainingView &view, const IlsOptions &options, RunContext &context)
        : m_options(&options), m_context(&context)
    {
        reduce(view);
        m_labels = m_domains[0].labelled.labels;
        m_labels.append_range(m_domains[1].labelled.labels);
        m_classes = renumber(m_labels);
        const auto firstShot = m_labels.begin() + m_domains[0].labelled.size();
        m_domains[0].labelled.labels.assign(m_labels.begin(), firstShot);
        m_domains[1].labelled.labels.assign(firstShot, m_labels.end());
        m_shots = m_domains[1].labelled;
        if (!options.startsSeparately())
            allowForBalance(view);
    }

    Fitted fit()
    {
        IlsTrainer trainer(*m_options, *m_context);
        Matrix scores;
        for (int round = 0;; ++round) {
            const DomainMaps maps = trainer.train(m_domains, classCount());
            const Matrix known = knownRows(maps);
            const LabelSpreading spreading(maps[1](*m_domains[1].rows), m_context->stop());
            const Matrix renewed =
                balanced(spreading.scores(known, m_labels, m_shots, classCount()));
            // Averaging with the earlier rounds evens out the luck of each draw of pairs.
            scores = round == 0 ? renewed : Matrix((scores + renewed) / 2);
            if (round == m_options->rounds)
                return modelOf(maps, known, spreading, admitted(scores, finalShare));
            m_domains[1].labelled = admitted(scores, double(round + 1) / m_options->rounds);
        }
    }

private:
    int classCount() const { return int(m_classes.size()); }
    int axisCount() const { return std::max(leastAxes, 2 * m_options->dimensions); }

    /// Takes the working rows of each domain to the leading principal axes.
    void reduce(const TrainingView &view)
    {
        const std::stop_token &stop = m_context->stop();
        const int p = m_options->dimensions;
        const bool separate = m_options->startsSeparately();
        m_domains = separate ? separateStart(view, p, stop) : sharedStart(view, axisCount(), stop);
        for (const std::size_t side : {0, 1}) {
            IlsDomain &domain = m_domains[side];
            const Matrix axes = separate
                                    ? principalAxes(*domain.covariance, axisCount(), stop).vectors
                                    : domain.start;
            const auto start = domain.start.leftCols(std::min<Index>(p, domain.start.cols()));
            const auto [rows, labels] = workingRows(domain, view.classCount);
            m_reductions[side] = domain.centre.project(axes);
            const SharedMatrix reduced = share(m_reductions[side](*domain.rows, rows, stop));
            domain = {.rows = reduced,
                      .labelled = rowsWithLabels(labels),
                      .covariance = covarianceOf(*reduced),
                      .start = polarFactor(axes.transpose() * start),
                      .scale = domain.scale};
        }
        noteCap(m_domains[0].start.cols(), p, *m_context);
    }

    /// Holds the pseudo-labels to the target's class shares. If those are not the source's, it also
    /// gives the source them in the mean and the covariance that the target is matched to.
    void allowForBalance(const TrainingView &view)
    {
        const std::stop_token &stop = m_context->stop();
        const ClassBalance assumed = m_options->balance;
        const auto [shares, changed] =
            assumed == ClassBalance::Same ? TargetBalance() : estimateBalance(view, stop);
        if (assumed != ClassBalance::Changed && !changed) {
            m_heldShares = labelShares(m_labels, classCount());
            return;
        }
        if (assumed == ClassBalance::Automatic)
            m_context->note("the target's class balance seems to differ from the source's, so the "
                            "pseudo-labels are held to an estimate of it");
        m_heldShares = shares(m_classes);

        auto &[source, target] = m_domains;
        const auto unit = unitDomains(view, stop);
        const RowVector gap =
            (unit[1]->mean - unit[0]->mean) * *sharedAxes(view, axisCount(), stop);
        const Matrix known = knownRows({Transform(), Transform().shift(gap)});
        const Matrix resampled = resampledTo(shares(m_classes), known, m_labels, known.rows());
        source.covariance = covarianceOf(resampled);
        target.centre = Transform().shift(columnMeans(resampled));
    }

    /// The labelled source rows and then the shots, each through its domain's map.
    Matrix knownRows(const DomainMaps &maps) const
    {
        const Matrix source = maps[0](*m_domains[0].rows, m_domains[0].labelled.rows);
        Matrix known(std::ssize(m_labels), source.cols());
        known << source, maps[1](*m_domains[1].rows, m_shots.rows);
        return known;
    }

    /// One step of Sinkhorn's scaling towards the shares that are held, if any are.
    Matrix balanced(Matrix scores) const
    {
        if (!m_heldShares)
            return scores;
        const RowVector totals = scores.colwise().sum().cwiseMax(1e-100);
        scores *= m_heldShares->cwiseQuotient(totals).asDiagonal();
        return unitSumRows(std::move(scores));
    }

    LabelledRows admitted(const Matrix &scores, double share) const
    {
        Labels labels =
            surestLabels(bestClasses(scores), scores.rowwise().maxCoeff(), classCount(), share);
        for (const auto &[row, label] : std::views::zip(m_shots.rows, m_shots.labels))
            labels[row] = label;
        return rowsWithLabels(labels);
    }

    /// Each pseudo-label stands at the mean of its row's neighbourhood. At the row itself, it would
    /// make the classifier certain of every row that it was fitted to.
    Fitted modelOf(const DomainMaps &maps, const Matrix &known, const LabelSpreading &spreading,
                   const LabelledRows &pseudo) const
    {
        const Transform unit = Transform().then(StageKind::UnitLength);
        Matrix rows(known.rows() + pseudo.size(), known.cols());
        rows << unit(known), unit(spreading.neighbourhoodMeans(), pseudo.rows);
        Labels labels = m_labels;
        labels.append_range(pseudo.labels);
        for (int &label : labels)
            label = m_classes[label];
        const auto embedding = [&](std::size_t side) -> Transform {
            return Transform(m_reductions[side]).then(maps[side]).then(unit);
        };
        return {embedding(0), embedding(1),
                fitClassifier(share(std::move(rows)), std::move(labels), *m_options,
                              m_context->stop())};
    }

    const IlsOptions *m_options;
    RunContext *m_context;
    DomainMaps m_reductions; ///< From the view's rows to those of m_domains.
    IlsDomains m_domains;
    LabelledRows m_shots;
    Labels m_classes; ///< The view's classes that have a labelled row. Labels here index this list.
    Labels m_labels;  ///< Of knownRows().
    std::optional<RowVector> m_heldShares;
};

} // namespace

Fitted selfTrainIls(const TrainingView &view, const IlsOptions &options, RunContext &context)
{
    return SelfTrainer(view, options, context).fit();
}

} // namespace shiftlab
