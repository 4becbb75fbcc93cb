#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace shiftlab {

using Path = std::filesystem::path;

/// Throws an InputError that says why, unless `path` is a regular file that can be read.
void requireReadableFile(const Path &path);

/// The whole file, or its first `most` bytes.
std::string readFile(const Path &path, std::size_t most = std::string::npos);

/// Throws an InputError that says why, if writing `path` is bound to fail.
void requireWritableFile(const Path &path);

/// Writes the parts in order. Whatever happens, the file is afterwards the old one or the new one.
void writeFileAtomically(const Path &path, std::initializer_list<std::string_view> parts);

} // namespace shiftlab
