#pragma once

#include "core/base/Matrix.h"

// Loops over a frozen network's activations, which have their channels last.
//
// Most serve Winograd's F(4 x 4, 3 x 3), which computes a tile of a convolution as
// A' [(G w G') * (B' x B)] A, with 36 products in the place of 144. With the points 0, +-1/sqrt(2),
// +-sqrt(2) and infinity, bfloat16 loses about as much as in a direct convolution.
namespace shiftlab::kernels {

inline constexpr Index tileSide = 4;
inline constexpr Index tilePoints = 36;
/// The kernels take this many channels at a time, so all counts of channels are its multiples.
inline constexpr Index channelBlock = 64;

/// An array of float32 or of bfloat16. One call's arrays are all of one type.
struct Values
{
    void *data = nullptr;
    bool bfloat16 = false;

    Values operator+(Index count) const
    {
        return {static_cast<char *>(data) + count * (bfloat16 ? 2 : 4), bfloat16};
    }
};

/// Pictures x height x width x channels.
struct Maps
{
    Values values;
    Index height = 0;
    Index width = 0;
    Index channels = 0;

    Index tilesAcross() const { return (width + tileSide - 1) / tileSide; }
    Index tilesPerPicture() const { return (height + tileSide - 1) / tileSide * tilesAcross(); }
};

/// G w G' for one block of outputs. `weights` is 3 x 3 x inputs x channelBlock, and `points` gets a
/// matrix of inputs x channelBlock for each point. In bfloat16, pairs of its rows are interleaved,
/// as the processor's dot products take them.
void transformWeights(const float *weights, Index inputs, Values points);

/// B' x B for one tile, with zeros outside the picture. Each point's channels go `step` values
/// after those of the one before.
void transformTile(const Maps &x, Index tile, Values points, Index step);

/// Writes max(A' p A + bias + added, 0) to one tile of y, for the block of channels from `first`.
/// `products` is laid out as transformTile()'s points. `added` is null, or has the shape of y.
void finishTile(const float *products, Index step, const float *bias, Values added, const Maps &y,
                Index tile, Index first);

/// For one picture: the largest value in each 3 x 3 window, with a stride of 2 and a padding of 1.
/// No value may be negative.
void poolRectified(const Maps &x, const Maps &y, Index picture);

} // namespace shiftlab::kernels
