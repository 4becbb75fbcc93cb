#pragma once

#include "core/analysis/Latent.h"
#include "core/embed/Projection.h"

namespace shiftlab {

/// One space's picture of a task, with all that a view says about its points. Points are the
/// source's rows, then the target's.
struct EmbeddingPanel
{
    Matrix coordinates; ///< n x 2 or n x 3, fitted to the view.
    std::optional<double> varianceShare;
    std::optional<double> accuracy;

    Index sourceSize = 0;
    Strings classNames; ///< Of both domains, in natural order.
    Labels labels;      ///< n
    Labels predicted;   ///< n; noLabel for the source and for rows whose labels the method saw.
    std::vector<float> confidence; ///< n

    Index size() const { return coordinates.rows(); }
    bool isScored(Index point) const
    {
        return labels[point] != noLabel && predicted[point] != noLabel;
    }
    bool isRight(Index point) const { return isScored(point) && labels[point] == predicted[point]; }
    bool isWrong(Index point) const { return isScored(point) && !isRight(point); }

    /// The true class, or the predicted one where that is unknown.
    int shownClass(Index point) const
    {
        return labels[point] != noLabel ? labels[point] : predicted[point];
    }
};

using SharedPanel = std::shared_ptr<const EmbeddingPanel>;

/// Takes a panel that is still converging, and the fraction done.
using PanelSink = std::function<void(const EmbeddingPanel &, double)>;

/// The options among a view's controls, with those that the projection ignores at their defaults,
/// so that changing them computes nothing again.
ProjectionOptions usedOptions(const Parameters &controls);

/// Spells out all that a panel depends on, given the keys of its space and of its reference's.
std::string embeddingKey(const std::string &spaceKey, const ProjectionOptions &options,
                         const std::string &referenceKey);

/// Projects a space and turns it to match `reference`, if that is not null.
EmbeddingPanel embedSpace(const Space &space, const ProjectionOptions &options,
                          const SharedPanel &reference, const std::stop_token &stop = {},
                          const PanelSink &sink = {});

/// The points that `after` gets right and `before` gets wrong. Swap them for those it breaks.
Indices fixedPoints(const EmbeddingPanel &before, const EmbeddingPanel &after);

} // namespace shiftlab
