#pragma once

#include <cstdio>
#include <filesystem>

// What std::filesystem lacks. A function that returns false leaves the reason in errno.

namespace shiftlab {

bool mayRead(const std::filesystem::path &path);
bool mayWrite(const std::filesystem::path &path);

/// Waits until all that was written to the stream is on the disk. Pipes and terminals succeed.
bool syncToDisk(std::FILE *stream);

/// Waits until a file's content, or a folder's list of names, is on the disk. Some file systems
/// cannot do this for a folder, so a failure is not reported.
void syncToDisk(const std::filesystem::path &fileOrFolder);

} // namespace shiftlab
