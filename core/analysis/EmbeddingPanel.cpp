#include "core/analysis/EmbeddingPanel.h"

#include "core/analysis/Summary.h"
#include "core/data/NameIndex.h"
#include "core/embed/Alignment.h"

namespace shiftlab {
namespace {

/// The same classes as indices into `to`.
Labels renumbered(Labels labels, const Strings &from, const Strings &to, Index size)
{
    Labels numbers;
    const NameIndex index(to);
    for (const std::string &name : from)
        numbers.push_back(int(index.find(name).value_or(noLabel)));
    for (int &label : labels)
        label = label == noLabel ? noLabel : numbers[label];
    labels.resize(size, noLabel);
    return labels;
}

EmbeddingPanel labelledPanel(const Space &space, const std::stop_token &stop)
{
    const SharedDataset pool = space.source();
    const Dataset &source = *pool;
    const Dataset &target = *space.target;
    EmbeddingPanel panel{.sourceSize = source.size(), .classNames = classNamesOf(source, target)};
    for (const Dataset *side : {&source, &target}) {
        panel.labels.append_range(
            renumbered(side->labels, side->classNames, panel.classNames, side->size()));
    }
    panel.predicted.assign(source.size(), noLabel);
    panel.confidence.assign(source.size(), 0);
    if (const SharedRun run = space.result(stop)) {
        if (const Classified *outcome = run->classified()) {
            Labels predicted = outcome->predictions.labels;
            for (const Index shot : outcome->heldOut.shots)
                predicted[shot] = noLabel;
            panel.predicted.append_range(
                renumbered(predicted, outcome->classNames, panel.classNames, target.size()));
            for (Index row = 0; row < outcome->predictions.size(); ++row)
                panel.confidence.push_back(outcome->predictions.confidence(row));
        }
        panel.accuracy = mainScore(run->spec.method.id, run->scores);
    }
    panel.predicted.resize(panel.labels.size(), noLabel);
    panel.confidence.resize(panel.labels.size());
    return panel;
}

} // namespace

std::string embeddingKey(const std::string &spaceKey, const ProjectionOptions &options,
                         const std::string &referenceKey)
{
    const auto &[kind, dimensions, seed, perplexity, neighbours] = options;
    return fmt::format("{} {} {} {} {} {} after {}", spaceKey, nameOf(kind), dimensions, seed,
                       perplexity, neighbours, referenceKey);
}

ProjectionOptions usedOptions(const Parameters &controls)
{
    Parameters values = projectionSchema().resolve({}, "embedding");
    for (auto &[key, value] : values)
        value = controls.contains(key) ? controls.at(key) : value;
    const ProjectionOptions all =
        projectionSchema().read(projectionSchema().resolve(values, "embedding"));
    ProjectionOptions used{all.kind, all.dimensions};
    if (all.kind != ProjectionKind::Pca)
        used.seed = all.seed;
    if (all.kind == ProjectionKind::Tsne)
        used.perplexity = all.perplexity;
    if (all.kind == ProjectionKind::Umap)
        used.neighbours = all.neighbours;
    return used;
}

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
