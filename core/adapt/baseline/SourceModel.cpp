#include "core/adapt/baseline/SourceModel.h"

#include "core/base/Hash.h"
#include "core/model/ClassScores.h"
#include "core/model/LinearModels.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr double shotWeight = 10;

/// The models learn from about ten million values at most, which takes some seconds.
Index mostTrainingRows(Index width)
{
    return std::clamp<Index>(10'000'000 / width, 10'000, 100'000);
}

SourceModel fitSourceModel(const Domain &source, const LabelledRows &labelled,
                           const std::stop_token &stop)
{
    const LabelledRows used = firstRows(labelled, mostTrainingRows(source.width()));
    SourceModel model{.classCount = std::ranges::max(used.labels) + 1};
    model.shares = labelShares(used.labels, model.classCount);
    Matrix rows = Transform()(*source.rows, used.rows, stop);
    model.scale = fitColumnScale(rows, used.labels, stop);
    model.embed = Transform(model.scale.transform).then(outlierLimit(source.width()));
    rows = model.embed(rows, stop);
    model.blend = fitBlend(rows, used.labels, model.scale.distanceWeights, stop);

    model.sample = firstRows(used, sampleSize);
    model.sampleRows = model.embed(*source.rows, model.sample.rows, stop);
    model.classMeans = classMeans(rows, used.labels, model.classCount);
    rows = rows.cwiseAbs2();
    model.classMeanSquares = classMeans(rows, used.labels, model.classCount);
    return model;
}

} // namespace

LinearHead SourceModel::linearWith(const Matrix &targetRows, const Labels &targetLabels,
                                   const std::stop_token &stop) const
{
    Matrix rows(sampleRows.rows() + targetRows.rows(), sampleRows.cols());
    rows << sampleRows, targetRows;
    Labels labels = sample.labels;
    labels.append_range(targetLabels);
    Vector weights = Vector::Ones(rows.rows());
    weights.tail(targetRows.rows()).setConstant(shotWeight);
    return fitLogistic(rows, std::move(labels), weights, stop);
}

std::shared_ptr<const SourceModel> sourceModelOf(const Domain &source, const LabelledRows &labelled,
                                                 const std::stop_token &stop)
{
    return source.memo.get(std::to_string(hashOf(labelled)),
                           [&] { return fitSourceModel(source, labelled, stop); });
}

std::uint64_t hashOf(const LabelledRows &labelled)
{
    return hashOf(bytesOf<Index>(labelled.rows), hashOf(bytesOf<int>(labelled.labels)));
}

LabelledRows firstRows(const LabelledRows &labelled, Index most)
{
    constexpr Index leastPerClass = 10;
    LabelledRows first;
    std::map<int, Index> seen;
    for (const auto [row, label] : std::views::zip(labelled.rows, labelled.labels)) {
        if (seen[label]++ < leastPerClass || first.size() < most) {
            first.rows.push_back(row);
            first.labels.push_back(label);
        }
    }
    return first;
}

} // namespace shiftlab
