#pragma once

#include <filesystem>

namespace shiftlab {

/// An advisory lock on an existing file or folder, which ends with its process at the latest.
class FileLock
{
public:
    enum Mode { Wait, Try };

    FileLock(const std::filesystem::path &path, Mode mode);
    ~FileLock();
    FileLock(const FileLock &) = delete;
    FileLock &operator=(const FileLock &) = delete;

    /// False if another process or FileLock holds it, or the file system has no such locks.
    bool isHeld() const { return m_held; }

private:
    int m_descriptor;
    bool m_held;
};

} // namespace shiftlab
