#pragma once

#include "core/base/Matrix.h"
#include "core/data/images/ImageSet.h"

#include <string_view>

namespace shiftlab::onnx {

/// ONNX Runtime with one model, whose input is `images` and whose first output is floats.
class Runtime
{
public:
    virtual ~Runtime() = default;

    /// Several threads may call it at once, each working on one core. Throws an InputError with the
    /// runtime's reason.
    virtual Eigen::RowVectorXf run(const Picture &picture) const = 0;
};

} // namespace shiftlab::onnx

/// The entry point of core/deep/modules/onnx. The caller owns what it returns.
extern "C" shiftlab::onnx::Runtime *shiftlabMakeOnnxRuntime(std::string_view model);
