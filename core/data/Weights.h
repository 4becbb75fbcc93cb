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

/// An array as a safetensors file stores it.
struct StoredTensor
{
    std::string type; ///< Such as F32 or I64.
    std::vector<std::int64_t> shape;
    std::string_view bytes;
};

struct SafetensorsIndex
{
    std::map<std::string, StoredTensor> tensors;
    std::map<std::string, std::string> metadata;
};

/// Finds the arrays in a file's bytes, which must outlive the result.
SafetensorsIndex indexSafetensors(std::string_view bytes);

/// Reads the floating-point arrays of a safetensors file.
Weights decodeSafetensors(std::string_view bytes);

/// Writes them as float32.
std::string encodeSafetensors(const Weights &weights);

} // namespace shiftlab
