#pragma once

#include "core/base/Matrix.h"
#include "core/base/Random.h"

#include <cstdint>
#include <map>
#include <string>

namespace shiftlab {

/// An array of any rank, last index fastest.
struct Array
{
    std::vector<std::int64_t> shape;
    std::vector<float> values;

    static Array of(const FloatMatrix &matrix);
    static Array filled(Index size, float value);

    /// Normal, with variance gain / (the product of all sizes but the first).
    static Array random(std::vector<std::int64_t> shape, double gain, Random &random);

    /// With a column for each value of the last index.
    Eigen::Map<const FloatMatrix> matrix() const;
};

/// A network's arrays, under the names that timm and transformers give them.
using Weights = std::map<std::string, Array, std::less<>>;

/// Reads the floating-point arrays of a safetensors file.
Weights decodeSafetensors(std::string_view bytes);

/// Writes them as float32.
std::string encodeSafetensors(const Weights &weights);

} // namespace shiftlab
