#pragma once

#include "core/data/Dataset.h"
#include "core/data/images/Extractor.h"
#include "core/data/images/ImageListing.h"

namespace shiftlab {

inline constexpr std::string_view defaultBackbone = "resnet18";

/// The backbones that need no download.
Strings descriptorNames();

/// A descriptor, or else whatever `networks` makes of the name.
std::unique_ptr<Extractor> makeExtractor(const std::string &backbone,
                                         const NetworkFactory &networks, RunContext &context);

/// A row for each image that can be read; the notes name the others. Batches run in parallel and
/// are cached as they end, so a cancelled extraction resumes where it stopped. The result is not
/// yet sealed, and its contentHash covers the files and the extractor.
Dataset extractDataset(const ImageListing &listing, const Extractor &extractor, RunContext &context,
                       const ReadOptions &options = {});

} // namespace shiftlab
