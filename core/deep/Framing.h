#pragma once

#include <array>

namespace shiftlab {

/// How a picture is prepared for a trunk, which is a network without its classifying head. Its
/// shorter side is resized to `resized` pixels with Pillow's bicubic filter, a square of `side`
/// pixels is cut out, and its values from 0 to 1 are standardised.
struct Framing
{
    int resized = 0;
    int side = 0;
    bool roundsOffsetDown = false; ///< As transformers does; torchvision rounds half to even.
    bool squeezes = false;         ///< Both sides become `resized`, with the bilinear filter.

    // ImageNet's, unless the trunk has its own.
    std::array<float, 3> means{0.485F, 0.456F, 0.406F};
    std::array<float, 3> deviations{0.229F, 0.224F, 0.225F};
};

} // namespace shiftlab
