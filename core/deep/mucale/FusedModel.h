#pragma once

#include "core/data/Dataset.h"
#include "core/data/images/Extractor.h"
#include "core/deep/Network.h"

// A MuCaLe model is one network for each level, with its arrays under "level1.", "level2." and so
// on. Its features are their last hidden layers side by side, each divided by its largest value.
// A model on a pretrained backbone or on features also keeps those, untouched, under "untouched.":
// a network with no hidden layer, whose features come last and are only centred and scaled.
namespace shiftlab {

inline constexpr std::string_view untouchedPrefix = "untouched.";

/// Levels count from 0 here.
std::string levelPrefix(std::size_t level);

/// The arrays whose names start so, without the prefix; and the reverse.
Weights weightsUnder(const Weights &all, std::string_view prefix);
void putUnder(Weights &all, std::string_view prefix, const Weights &part);

/// Divides each row by its largest magnitude.
Matrix maxNormalised(const FloatMatrix &rows);

Matrix joinedColumns(std::span<const Matrix> blocks);

/// Pictures if `images` is set, and rows of features otherwise.
struct NetworkInput
{
    SharedMatrix features;
    const ImageSet *images = nullptr;
};

/// Calls body(first, batch) from any thread, for consecutive parts of `rows` after the network's
/// frozen layers.
void forEachBatch(const Network &network, const NetworkInput &input, const Indices &rows,
                  const std::function<void(Index, const Batch &)> &body,
                  const std::stop_token &stop);

/// The networks of a fusion.
struct LevelNetwork
{
    std::unique_ptr<Network> network;
    bool isUntouched = false;

    Matrix featuresOf(const Batch &batch) const;
};

/// Each network's features. They must have the same frozen layers.
std::vector<Matrix> levelFeatures(std::span<const LevelNetwork> networks, const NetworkInput &input,
                                  const Indices &rows, const std::stop_token &stop);

/// Whether this names a .safetensors file that holds a MuCaLe model.
bool isFusedModelFile(const std::string &backbone);

/// For a model that reads pictures.
std::unique_ptr<Extractor> makeFusedExtractor(const Path &file);

/// A model's features for a dataset. A model that reads no pictures calls `rows` for its input.
Matrix fusedFeatures(std::string_view safetensors, const Dataset &dataset,
                     const std::function<SharedMatrix()> &rows, const std::stop_token &stop);

} // namespace shiftlab
