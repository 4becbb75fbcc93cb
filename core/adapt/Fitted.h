#pragma once

#include "core/adapt/TrainingView.h"
#include "core/base/RunContext.h"
#include "core/model/Model.h"

namespace shiftlab {

/// Both domains' rows in one space, kept where computing them again would take a network.
struct Embeddings
{
    SharedMatrix source;
    SharedMatrix target;
};

/// What a method learns: a map from each domain into one latent space, and a classifier there.
struct Fitted
{
    Transform embedSource;
    Transform embedTarget;
    Classifier classifier;
    std::shared_ptr<const TrainedNetwork> network;
    /// The outputs of a network that reads pictures. The maps take these in place of the features.
    std::optional<Embeddings> networkOutputs;

    // Each classifies every row of one domain of the view that the method was fitted to.
    Predictions classifySource(const TrainingView &view, const std::stop_token &stop) const;
    Predictions classifyTarget(const TrainingView &view, const std::stop_token &stop) const;
};

/// The labelled source rows and then the labelled target rows, each through its domain's map.
SharedMatrix embedLabelledRows(const TrainingView &view, const Transform &embedSource,
                               const Transform &embedTarget, const std::stop_token &stop);

/// Completes two maps by fitting a classifier to the embedded labelled rows.
Fitted withClassifier(const TrainingView &view, Transform embedSource, Transform embedTarget,
                      const ClassifierOptions &options, RunContext &context);

} // namespace shiftlab
