#pragma once

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <memory>
#include <stop_token>

struct zip;

namespace shiftlab {

using ZipArchive = std::unique_ptr<zip, void (*)(zip *)>;

class ZipReader
{
public:
    explicit ZipReader(const Path &path);

    Strings entries() const;
    std::string comment() const;

    /// An entry, or its first `most` bytes. A whole one is checked against its CRC.
    std::string read(const std::string &entry, std::size_t most = std::string::npos,
                     const std::stop_token &stop = {});

private:
    ZipArchive m_archive;
};

/// Stores the entries, by name and content, without compression.
void writeZip(const Path &path, const std::vector<std::pair<std::string, std::string>> &entries,
              std::string_view comment = {});

} // namespace shiftlab
