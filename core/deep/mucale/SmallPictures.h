#pragma once

#include "core/deep/Inputs.h"

namespace shiftlab {

/// The central square of every picture, at this size.
std::vector<Picture> smallPictures(const ImageSet &images, int side, const std::stop_token &stop);

/// Small pictures that are held in memory. Each draw moves one by a few pixels, mirroring its
/// edges, and flips it in every other epoch.
class ShiftedPictures final : public Inputs
{
public:
    ShiftedPictures(std::shared_ptr<const std::vector<Picture>> pictures, const Network &network,
                    bool flip, std::uint64_t seed)
        : m_pictures(std::move(pictures)), m_network(network), m_flip(flip), m_seed(seed)
    {
    }

    void append(const std::vector<Draw> &draws, Batch &batch) const override;

private:
    std::shared_ptr<const std::vector<Picture>> m_pictures;
    const Network &m_network;
    bool m_flip;
    std::uint64_t m_seed;
};

} // namespace shiftlab
