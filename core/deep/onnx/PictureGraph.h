#pragma once

#include "core/deep/Framing.h"
#include "core/deep/onnx/Graph.h"

namespace shiftlab::onnx {

// `pictures` are bytes, n x height x width x 3, of any height and width.

inline constexpr const char *picturesInput = "images";

/// `onlyOne` is for a network whose batch has a fixed size.
Value declarePictures(Graph &graph, bool onlyOne = false);

/// Resized as Pillow does it, cropped and standardised: n x 3 x side x `width`.
Value framed(const Value &pictures, const Framing &framing, int width);

/// The same numbers as gradientHistograms() and colourHistogram() give, a row a picture.
Value gradientHistogramsOf(const Value &pictures, Index cells);
Value colourHistogramsOf(const Value &pictures);

} // namespace shiftlab::onnx
