#pragma once

#include "core/base/MappedFile.h"
#include "core/base/Matrix.h"

#include <deque>
#include <fstream>
#include <span>
#include <unordered_map>

namespace shiftlab {

/// One extractor's features by the hash of an image file's bytes, kept on disk as they are made.
/// Each instance appends to a file of its own, so that processes need no lock, and an interrupted
/// one loses at most its last rows.
class FeatureCache
{
public:
    explicit FeatureCache(std::uint64_t extractorFingerprint);

    /// Empty unless an earlier instance stored it. Any thread may call it.
    std::span<const float> find(std::uint64_t imageHash) const;

    /// False if the disk refuses. One thread calls it at a time.
    bool store(std::span<const std::uint64_t> imageHashes, const FloatMatrix &rows);

private:
    void index(std::string_view bytes);

    Path m_folder;
    std::deque<MappedFile> m_files;
    std::unordered_multimap<std::uint64_t, const char *> m_records;
    std::ofstream m_output;
};

} // namespace shiftlab
