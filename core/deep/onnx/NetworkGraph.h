#pragma once

#include "core/data/Weights.h"
#include "core/deep/onnx/Graph.h"

namespace shiftlab::onnx {

// The networks of core/deep/Network.h as nodes of a graph. `input` is pictures for a network with a
// trunk, and rows of features for one without.

/// The trunk's features, or `input` itself if there is no trunk.
Value trunkFeatures(const Value &input, const Weights &network);

Value logitsOf(const Value &input, const Weights &network);

/// The features of a MuCaLe model.
Value fusedFeaturesOf(const Value &input, const Weights &model);

} // namespace shiftlab::onnx
