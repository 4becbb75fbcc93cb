#pragma once

#include "core/base/Files.h"
#include "core/platform/Mapping.h"

namespace shiftlab {

/// A file's bytes, which the system reads as they are touched. If another program truncates the
/// file meanwhile they turn to zeros, so read them through read(), or within readingFile().
class MappedFile
{
public:
    explicit MappedFile(const Path &path);

    std::string_view bytes() const { return m_mapping.bytes(); }

    /// Returns parse(bytes()), or throws an InputError that names the file if it was truncated.
    auto read(const auto &parse) const
    {
        auto result = [&] {
            try {
                return parse(bytes());
            } catch (const std::exception &) {
                requireIntact(); // The truncation is the better explanation.
                throw;
            }
        }();
        requireIntact();
        return result;
    }

    /// See Mapping::release().
    void release(std::string_view part) const { m_mapping.release(part); }

private:
    void requireIntact() const;

    Mapping m_mapping;
};

/// The hashOf() a file's bytes.
std::uint64_t hashOfFile(const Path &path);

} // namespace shiftlab
