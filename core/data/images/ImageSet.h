#pragma once

#include "core/base/Matrix.h"

#include <cstdint>

namespace shiftlab {

/// Upright 8-bit RGB, row by row with no padding.
struct Picture
{
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

/// The picture of each row of a dataset. Any thread may read it.
class ImageSet
{
public:
    virtual ~ImageSet() = default;

    virtual Index size() const = 0;

    /// A large picture may come back reduced, but not below `shorterSide` pixels.
    virtual Picture picture(Index row, int shorterSide) const = 0;
};

} // namespace shiftlab
