#include "core/data/images/FeatureCache.h"

#include "core/base/Environment.h"
#include "core/base/Error.h"
#include "core/base/Hash.h"

#include <random>

namespace shiftlab {
namespace {

/// Changes when decodePicture() or the record does.
constexpr int cacheVersion = 1;

/// Followed by `width` floats.
struct Record
{
    std::uint64_t imageHash = 0;
    std::uint64_t width = 0;
    std::uint64_t checksum = 0;
};

Record recordAt(const char *bytes)
{
    Record record;
    std::memcpy(&record, bytes, sizeof record);
    return record;
}

} // namespace

FeatureCache::FeatureCache(std::uint64_t extractorFingerprint)
    : m_folder(cacheFolder() / "features"
               / fmt::format("{}-{:016x}", cacheVersion, extractorFingerprint))
{
    std::error_code ignored;
    for (const auto &entry : std::filesystem::directory_iterator(m_folder, ignored)) {
        try {
            index(m_files.emplace_back(entry.path()).bytes());
        } catch (const InputError &) {
            continue; // Its rows are extracted again.
        }
    }
}

void FeatureCache::index(std::string_view bytes)
{
    while (bytes.size() >= sizeof(Record)) {
        const Record record = recordAt(&bytes.front());
        if (record.width > (bytes.size() - sizeof record) / sizeof(float))
            return;
        m_records.emplace(record.imageHash, &bytes.front());
        bytes.remove_prefix(sizeof record + record.width * sizeof(float));
    }
}

std::span<const float> FeatureCache::find(std::uint64_t imageHash) const
{
    for (auto [entry, end] = m_records.equal_range(imageHash); entry != end; ++entry) {
        const Record record = recordAt(entry->second);
        const std::span values(reinterpret_cast<const float *>(entry->second + sizeof record),
                               record.width);
        if (hashOf(bytesOf(values), imageHash) == record.checksum)
            return values;
    }
    return {};
}

bool FeatureCache::store(std::span<const std::uint64_t> imageHashes, const FloatMatrix &rows)
{
    if (!m_output.is_open()) {
        std::error_code ignored;
        create_directories(m_folder, ignored);
        std::random_device random;
        m_output.open(m_folder / fmt::format("{:08x}{:08x}", random(), random()), std::ios::binary);
    }
    for (Index row = 0; row < rows.rows(); ++row) {
        const std::string_view values = bytesOf(std::span(rows.row(row).data(), rows.cols()));
        const Record record{imageHashes[row], std::uint64_t(rows.cols()),
                            hashOf(values, imageHashes[row])};
        m_output << bytesOf(std::span(&record, 1)) << values;
    }
    return bool(m_output.flush());
}

} // namespace shiftlab
