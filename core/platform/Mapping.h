#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace shiftlab {

struct MappedRange;

/// A file mapped into memory for reading. If another program truncates the file, the bytes that
/// are gone read as zeros, where a plain mapping would end the process with SIGBUS.
class Mapping
{
public:
    /// Throws std::system_error if the file cannot be mapped.
    explicit Mapping(std::filesystem::path path);
    ~Mapping();
    Mapping(const Mapping &) = delete;
    Mapping &operator=(const Mapping &) = delete;

    const std::filesystem::path &path() const { return m_path; }
    std::string_view bytes() const { return {m_data, m_size}; }

    /// False if some of bytes() may have read as zeros, because the file has lost its end. A file
    /// that is deleted, or replaced by renaming another, stays intact.
    bool isIntact() const;

    /// Gives back the memory under a part of bytes(), which stays readable. A reader that calls it
    /// as it goes never holds the whole file. A `part` that lies outside bytes() is ignored.
    void release(std::string_view part) const;

private:
    std::filesystem::path m_path;
    char *m_data = nullptr;
    std::size_t m_size = 0;
    std::uint64_t m_inode = 0;
    MappedRange *m_range = nullptr;
};

} // namespace shiftlab
