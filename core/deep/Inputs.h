#pragma once

#include "core/base/Memo.h"
#include "core/base/RunContext.h"
#include "core/deep/Network.h"
#include "core/linalg/Transform.h"

namespace shiftlab {

/// A sample's turn in training. Its epoch decides how a picture is cropped.
struct Draw
{
    Index row = 0;
    Index epoch = 0;
};

/// One domain's rows, as a network takes them.
class Inputs
{
public:
    virtual ~Inputs() = default;

    virtual void append(const std::vector<Draw> &draws, Batch &batch) const = 0;

    /// Does ahead of time what drawing these rows for this many epochs needs.
    virtual void prepare(const Indices & /*rows*/, Index /*epochs*/,
                         const ProgressSink & /*progress*/) const
    {
    }

    /// The memory that this would take.
    virtual double preparedBytes(const Indices & /*rows*/, Index /*epochs*/) const { return 0; }
};

/// Features, standardised in double precision before the network sees them in single.
class FeatureInputs final : public Inputs
{
public:
    FeatureInputs(const Matrix &rows, const Transform &standardise);

    void append(const std::vector<Draw> &draws, Batch &batch) const override;

private:
    FloatMatrix m_rows;
};

inline constexpr Index everyRow = std::numeric_limits<Index>::max();

struct Augmentation
{
    /// How many fixed crops each picture has, the centre included; 0 for a new one each epoch.
    int crops = 3;
    bool flip = true;
};

/// Pictures. Their fixed crops go through the network's frozen layers once, in blocks of rows that
/// are kept in a memo, where other runs on the same domain find them.
class PictureInputs final : public Inputs
{
public:
    /// `key` tells the network's frozen layers from others.
    PictureInputs(const ImageSet &images, const Network &network, const Augmentation &augmentation,
                  const Memo &memo, const std::string &key, std::stop_token stop);

    void append(const std::vector<Draw> &draws, Batch &batch) const override;
    void prepare(const Indices &rows, Index epochs, const ProgressSink &progress) const override;
    double preparedBytes(const Indices &rows, Index epochs) const override;

    /// The network's outputs for the centre crops of the first `count` rows, or of everyRow.
    Outputs outputs(Index count, const ProgressSink &progress = {}) const;

private:
    using Block = std::vector<FrozenPicture>;

    /// Each has its first row and its crop.
    std::vector<Draw> blocksFor(const Indices &rows, Index epochs) const;
    std::string keyOf(const Draw &block) const;
    std::shared_ptr<const Block> kept(const Draw &block) const;
    Block freezeBlock(const Draw &block) const;
    Block freeze(std::span<const Draw> draws) const;

    const ImageSet &m_images;
    const Network &m_network;
    Augmentation m_augmentation;
    const Memo &m_memo;
    std::string m_key;
    std::stop_token m_stop;
};

} // namespace shiftlab
