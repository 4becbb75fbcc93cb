#pragma once

#include "core/adapt/Fitted.h"
#include "core/kinds/HeldOut.h"

namespace shiftlab {

/// A classifier's answers for a target, with what made them.
struct Classified
{
    /// What the labels here index: the model's classes, then those that only the target has.
    Strings classNames;
    Predictions predictions; ///< In the target's order.
    HeldOut heldOut;

    std::optional<Model> model;  ///< Absent if the run was made without keeping it.
    DomainMapping sourceMapping; ///< Takes the source into the model's latent space.
    /// For a model that starts with a network, that network's outputs in the datasets' order.
    std::optional<Embeddings> stored;

    bool isWhole() const;
    /// The predicted labels, a row each.
    Matrix answers() const;
    std::vector<Variant> variants() const { return {}; }
    void dropModel();
};

/// Classifies new samples of a model's target domain.
Predictions classify(const Model &model, const Dataset &dataset, RunContext &context);

/// Whether every label is one of so many classes, and has their probabilities. Only predictions
/// with an unfamiliarity may lack labels.
bool isWhole(const Predictions &predictions, Index classCount);

} // namespace shiftlab
