#include "core/experiment/EmbeddingPanel.h"

#include "core/embed/Alignment.h"
#include "core/experiment/Summary.h"

namespace shiftlab {
namespace {

/// The same classes as indices into `to`.
Labels renumbered(Labels labels, const Strings &from, const Strings &to, Index size)
{
    Labels numbers;
    for (const std::string &name : from) {
        const auto found = std::ranges::find(to, name);
        numbers.push_back(found == to.end() ? noLabel : int(found - to.begin()));
    }
    for (int &label : labels)
        label = label == noLabel ? noLabel : numbers[label];
    labels.resize(size, noLabel);
    return labels;
}

EmbeddingPanel labelledPanel(const Space &space, const std::stop_token &stop)
{
    const Dataset &source = *space.source;
    const Dataset &target = *space.target;
    EmbeddingPanel panel{.sourceSize = source.size(), .classNames = classNamesOf(source, target)};
    for (const Dataset *side : {&source, &target}) {
        panel.labels.append_range(
            renumbered(side->labels, side->classNames, panel.classNames, side->size()));
    }
    panel.predicted.assign(source.size(), noLabel);
    panel.confidence.assign(source.size(), 0);
    if (const SharedRun run = space.result(stop)) {
        Labels predicted = run->predictions.labels;
        for (const Index shot : run->shots)
            predicted[shot] = noLabel;
        panel.predicted.append_range(
            renumbered(predicted, run->classNames, panel.classNames, target.size()));
        panel.confidence.append_range(run->predictions.confidence);
        panel.accuracy = mainScore(run->spec.method.id, run->scores);
    }
    panel.predicted.resize(panel.labels.size(), noLabel);
    panel.confidence.resize(panel.labels.size());
    return panel;
}

} // namespace

EmbeddingPanel embedSpace(const Space &space, const ProjectionOptions &options,
                          const SharedPanel &reference, const std::stop_token &stop,
                          const PanelSink &sink)
{
    const LatentRows latent = space.rows(stop);
    EmbeddingPanel panel = labelledPanel(space, stop);
    // A database that is its own queries is drawn once.
    panel.labels.resize(latent.rows.rows());
    panel.predicted.resize(latent.rows.rows());
    panel.confidence.resize(latent.rows.rows());
    const auto place = [&](const Matrix &points) {
        const bool comparable = reference && reference->size() == points.rows()
                                && reference->coordinates.cols() == points.cols();
        panel.coordinates =
            fittedToView(comparable ? alignedTo(points, reference->coordinates) : points);
    };
    constexpr double secondsPerFrame = 0.1;
    Stopwatch sinceFrame;
    const auto showFrame = [&](const Matrix &points, double fraction) {
        if (!sink || (panel.size() > 0 && sinceFrame.seconds() < secondsPerFrame))
            return;
        place(points);
        sink(panel, fraction);
        sinceFrame = {};
    };
    const Projection projection = project(latent.rows, options, stop, showFrame);
    place(projection.coordinates);
    panel.varianceShare = projection.varianceShare;
    return panel;
}

Indices fixedPoints(const EmbeddingPanel &before, const EmbeddingPanel &after)
{
    Indices points;
    for (Index point = 0; point < std::min(before.size(), after.size()); ++point) {
        if (before.isWrong(point) && after.isRight(point))
            points.push_back(point);
    }
    return points;
}

} // namespace shiftlab
