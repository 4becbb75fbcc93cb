#include "core/analysis/Suggestions.h"

#include "core/analysis/Exemplars.h"
#include "core/data/NameIndex.h"
#include "core/kinds/adaptation/Split.h"
#include "core/linalg/Statistics.h"

#include <ranges>

namespace shiftlab {

namespace {

/// A sure prediction can still be wrong, so no row's weight is 0.
constexpr double leastWeight = 0.2;

} // namespace

Matrix comparableRows(const Matrix &rows, const Indices &chosen)
{
    Matrix part = rows(chosen, Eigen::placeholders::all);
    const Moments moments = columnMoments(part);
    // A nearly constant column is not blown up.
    const RowVector spreads = moments.spread().cwiseMax(moments.spread().mean() / 2);
    part.rowwise() -= moments.mean;
    part.array().rowwise() *= (spreads.array() > 0).select(spreads.cwiseInverse(), 0).array();
    const double length = part.norm() / std::sqrt(double(part.rows()));
    return length > 0 ? part / length : part;
}

Indices suggestRows(const RunResult &run, const Labelling &labelling, Index count,
                    const Workspace &workspace, const std::stop_token &stop)
{
    const Request request = run.spec.as<Adaptation>();
    const SharedPrepared target =
        prepareTask(request.task, request.preparation, workspace).preparedTarget;
    const Predictions &predictions = run.classified()->predictions;
    if (predictions.size() != target->domain->size())
        throw InputError("the datasets have changed since this run");

    Indices places; // The candidates, as the first rows of the shuffled domain.
    Indices known;
    for (const auto [place, row] : std::views::enumerate(target->order)) {
        const bool isKnown = labelling.labels.contains(row) || request.task.given.contains(row);
        const Index taken = isKnown ? std::ssize(known) : std::ssize(places) - std::ssize(known);
        if (labelling.isAudited(row) || taken >= mostSuggestions)
            continue;
        if (isKnown)
            known.push_back(std::ssize(places));
        places.push_back(place);
    }
    if (places.empty())
        return {};

    const Index width = target->domain->width();
    Matrix points(places.size(), width + predictions.probabilities.cols());
    points.leftCols(width) = comparableRows(*target->domain->rows, places);
    Vector weights(places.size());
    for (const auto [i, place] : std::views::enumerate(places)) {
        const Index row = target->order[place];
        points.row(i).tail(points.cols() - width) =
            predictions.probabilities.row(row).cast<double>();
        weights[i] = leastWeight + 1 - predictions.confidence(row);
        if (!predictions.unfamiliarity.empty())
            weights[i] += std::max(0.0, predictions.unfamiliarity[row] - double(unfamiliarAbove));
    }
    Indices rows = chooseExemplars(points, weights, known, count, stop).rows;
    for (Index &row : rows)
        row = target->order[places[row]];
    return rows;
}

std::vector<float> disagreementWith(const Classified &first,
                                    const std::vector<const Classified *> &others)
{
    const Labels &labels = first.predictions.labels;
    std::vector<float> shares(labels.size());
    for (const Classified *other : others) {
        const auto inFirst = matchNames(other->classNames, first.classNames);
        for (const auto &[share, label, theirs] :
             std::views::zip(shares, labels, other->predictions.labels)) {
            const bool agree = theirs == noLabel ? label == noLabel : inFirst[theirs] == label;
            share += agree ? 0 : 1 / float(others.size());
        }
    }
    return shares;
}

} // namespace shiftlab
