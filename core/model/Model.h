#pragma once

#include "core/linalg/Stages.h"
#include "core/model/Classifier.h"
#include "core/model/ColumnEncoder.h"

namespace shiftlab {

/// What turned pictures into a dataset's features.
struct Backbone
{
    std::string name;              ///< Empty if Shiftlab did not make the features.
    std::uint64_t weightsHash = 0; ///< Of the user's own file of weights, or 0.

    static Backbone of(const Dataset &dataset)
    {
        return {dataset.representation, dataset.weightsHash};
    }

    /// Throws an InputError if the dataset's features are known to come from something else.
    void requireSameAs(const Dataset &dataset) const;
};

/// Where a trained network stands in its model.
enum class NetworkRole {
    Folded,   ///< It reads features, and its layers are stages of the model's map too.
    Pictures, ///< It reads the pictures, and the map takes its logits.
    Fused,    ///< A MuCaLe model, whose features the map takes.
};

constexpr auto choiceNames(NetworkRole /*unused*/)
{
    return names("folded", "pictures", "fused");
}

struct TrainedNetwork
{
    NetworkRole role = NetworkRole::Folded;
    std::string safetensors;
};

/// Takes one domain's samples into a method's latent space.
struct DomainMapping
{
    SharedEncoder columns;
    Transform embed; ///< Preprocessing included.
};

/// All that is needed to classify a new sample of the target domain. It reads no statistic of the
/// new batch, so a row gets the same answer alone as among others.
struct Model
{
    Backbone backbone;
    DomainMapping input;
    std::shared_ptr<const TrainedNetwork> network; ///< Null for a method that trains none.
    Classifier classifier;
    Strings classNames; ///< Of the classifier's classes, in its order.

    /// Whether samples go through the network before `input.embed`.
    bool startsWithNetwork() const { return network && network->role != NetworkRole::Folded; }

    /// Whether its parts are there and fit each other, which a damaged session's may not.
    bool isWhole() const;

    /// Takes encoded columns or, if it starts with a network, that network's outputs.
    Predictions classify(const MatrixView &rows, const std::stop_token &stop = {}) const;
};

/// The classifier's predictions for rows after the map. Throws an InputError if they do not fit it.
Predictions classifyMapped(const Transform &embed, const Classifier &classifier,
                           const MatrixView &rows, const std::stop_token &stop);

} // namespace shiftlab
