#pragma once

#include "core/adapt/Fitted.h"
#include "core/deep/Training.h"

namespace shiftlab {

/// Values of DeepOptions::backbone, besides a pretrained backbone's id or file.
inline constexpr std::string_view automaticBackbone = "auto";
inline constexpr std::string_view noBackbone = "none";
inline constexpr std::string_view smallBackbone = "small";

struct DeepOptions : DomainWeights, SelfTrainingWeights, Schedule, Augmentation
{
    std::string backbone{automaticBackbone};
    Depth depth = Depth::Head;
    int hidden = 256;
    int batch = 0;         ///< From each domain; 0 is 64 rows of features or 32 pictures.
    bool ownScale = false; ///< Whether the target's features are standardised by themselves.
};

/// What reads the pictures, given the option and what made the source's features.
std::string chosenBackbone(const std::string &wanted, const std::string &own, bool pictures);

/// A backbone's trunk under a new head, which is scaled to its features for these pictures.
Weights startingNetwork(const std::string &backbone, const ImageSet &images, int hiddenUnits,
                        int classCount, Random &random, RunContext &context);

/// Trains a network on features or on pictures. If the log holds a checkpoint, training continues
/// from it. The latent space is that of the logits.
Fitted fitDeep(const TrainingView &view, const DeepOptions &options, RunContext &context);

/// n x classes, from a trained network that reads pictures.
Matrix logitsOf(std::string_view checkpoint, const ImageSet &images, RunContext &context);

} // namespace shiftlab
