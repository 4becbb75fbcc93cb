#pragma once

#include "core/adapt/TrainingView.h"
#include "core/classify/Classifier.h"
#include "core/linalg/Transform.h"

namespace shiftlab {

/// What a method learns: a map from each domain into one latent space, and a classifier there.
struct Model
{
    Transform embedSource;
    Transform embedTarget;
    Classifier classifier;

    /// For a network that reads pictures, its outputs for the source and the target, which take
    /// the place of their features. The network itself is the run's checkpoint.
    std::vector<SharedMatrix> pictureOutputs;

    bool readsPictures() const { return !pictureOutputs.empty(); }

    /// Classifies rows of the target domain.
    Predictions classify(const MatrixView &rows, const std::stop_token &stop = {}) const;

    // Every row of a domain of the view that it was fitted to.
    Predictions classifySource(const TrainingView &view, const std::stop_token &stop) const;
    Predictions classifyTarget(const TrainingView &view, const std::stop_token &stop) const;
};

/// Completes two maps into a model, by fitting a classifier to the embedded labelled rows.
Model withClassifier(const TrainingView &view, Transform embedSource, Transform embedTarget,
                     const ClassifierOptions &options, RunContext &context);

} // namespace shiftlab
