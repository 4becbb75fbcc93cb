#pragma once

#include "core/base/Files.h"

#include <cerrno>
#include <memory>

namespace shiftlab {

/// Throws an InputError: "PATH: cannot ACTION: the system's reason".
[[noreturn]] void throwFileError(const Path &path, std::string_view action, int code = errno);

/// A file open for writing. Every failure is an InputError that names `shownPath`.
class OutputFile
{
public:
    OutputFile(const Path &path, Path shownPath);

    void write(std::string_view bytes);
    void rewind();

    /// Waits until all that was written is on the disk.
    void sync();

private:
    Path m_shownPath;
    std::unique_ptr<std::FILE, int (*)(std::FILE *)> m_file;
};

} // namespace shiftlab
