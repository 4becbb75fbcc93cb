#pragma once

#include "core/base/Files.h"
#include "core/base/RunContext.h"
#include "core/data/images/Extractor.h"
#include "core/data/images/OnnxOptions.h"

namespace shiftlab::onnx {

/// Loads ONNX Runtime only when it must extract. The context gets notes on what was chosen.
std::unique_ptr<Extractor> makeOwnExtractor(const Path &file, const OnnxOptions &options,
                                            std::string name, std::uint64_t fingerprint,
                                            RunContext &context);

} // namespace shiftlab::onnx
