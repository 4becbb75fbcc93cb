#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// A file's bytes, which the system reads as they are touched.
class MappedFile
{
public:
    explicit MappedFile(const Path &path);
    ~MappedFile();
    MappedFile(const MappedFile &) = delete;
    MappedFile &operator=(const MappedFile &) = delete;

    std::string_view bytes() const { return {m_data, m_size}; }

    /// Gives back the memory under a part of bytes(), which stays readable. A reader that calls it
    /// as it goes never holds the whole file. Any other text is left alone.
    void release(std::string_view part) const;

private:
    char *m_data = nullptr;
    std::size_t m_size = 0;
};

} // namespace shiftlab
