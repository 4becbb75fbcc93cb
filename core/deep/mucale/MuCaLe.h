#pragma once

#include "core/adapt/TrainingView.h"
#include "core/base/MethodInfo.h"
#include "core/deep/DeepAdaptation.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/deep/mucale/Hierarchy.h"

// MuCaLe-Net (Tamaazousti, Le Borgne and Hudelot, 2017): docs/methods/mucale.md.
namespace shiftlab {

struct MuCaLeOptions
{
    int epochs = 15;
    std::string groups = "auto";
    std::string backbone{automaticBackbone};
    Depth depth = Depth::Head;
    int hidden = 512;
    int batch = 64;
    double rate = 0; ///< 0 suits the backbone.
    double decay = 5e-4;
    bool flip = true;

    /// The sizes of the levels to learn. Throws an InputError if one cannot be.
    std::vector<int> learntSizes(Index classes, bool hasHierarchy) const;
};

const Schema<MuCaLeOptions> &mucaleSchema();

/// "specific", "generic", "level 3".
std::string levelName(std::size_t level);

struct MuCaLeTask
{
    std::shared_ptr<const Domain> source;
    LabelledRows labelled; ///< With specific classes.
    int classCount = 0;
    std::vector<Level> levels;  ///< Those above the specific one that are given.
    bool mixedUnits = false;    ///< Whether each column of features needs a scale of its own.
    bool asInVersion02 = false; ///< With a control of two seeds, and nothing untouched.
};

struct MuCaLeNetworks
{
    std::vector<Level> levels; ///< The given ones, then those that were learnt.

    /// The specific network, one for each level, the specific one from further seeds, and last the
    /// untouched one, unless they were trained from scratch.
    std::vector<LevelNetwork> networks;

    /// The levels' arrays, as FusedModel.h lays them out.
    Weights model;
};

/// `options.backbone` must be the chosen one. It reports progress up to `progressTo`, and keeps the
/// log's checkpoint such that a cancelled run can go on from it.
MuCaLeNetworks trainMuCaLe(const MuCaLeTask &task, const MuCaLeOptions &options, double progressTo,
                           RunContext &context);

} // namespace shiftlab
