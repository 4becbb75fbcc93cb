#pragma once

#include "core/base/RunContext.h"
#include "core/data/images/ImageSet.h"

#include <span>

namespace shiftlab {

/// Turns pictures into features: a hand-crafted descriptor or a network.
class Extractor
{
public:
    virtual ~Extractor() = default;

    /// For Dataset::representation: "resnet18".
    virtual std::string name() const = 0;

    /// Changes whenever the features would, rounding aside. With arithmetic(), it keys the cache.
    virtual std::uint64_t fingerprint() const = 0;

    /// The device and the precision, where the features depend on them.
    virtual std::string arithmetic() const { return {}; }

    /// What to ask of ImageSet::picture().
    virtual int shorterSide() const = 0;

    /// How many pictures to pass at once.
    virtual Index batchSize() const = 0;

    /// A row for each picture. Several threads may call it at once, each working on one core.
    virtual FloatMatrix extract(std::span<const Picture> pictures) const = 0;
};

/// Makes the network that `--backbone` names, fetching its weights if need be. Networks live in a
/// layer above this one, which passes this in.
using NetworkFactory =
    std::function<std::unique_ptr<Extractor>(const std::string &backbone, RunContext &)>;

} // namespace shiftlab
