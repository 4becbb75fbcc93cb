#pragma once

#include "core/base/MappedFile.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace shiftlab {

struct TextLine
{
    std::string_view text; ///< Without its line break.
    std::uint32_t number = 0;
    char initial = 0; ///< A copy of the first byte, which can be read without touching the file.
};

using TextLines = std::vector<TextLine>;

/// A text file as UTF-8. Its encoding is that of its byte-order mark, else the one named.
class TextFile
{
public:
    explicit TextFile(const Path &path, const std::string &encoding = {});

    /// The bytes of a file that is already in memory, such as a decompressed one.
    struct Content
    {
        std::string bytes;
    };
    explicit TextFile(Content content, const std::string &encoding = {});

    std::string_view text() const { return m_text; }

    /// The lines that are not blank. They may end in LF, CR LF or CR.
    TextLines lines(const std::stop_token &stop = {}) const;

    /// Like lines(), for a table: a line break inside a quoted cell belongs to the cell, and a row
    /// of empty cells counts as blank. Only the first `most` rows are returned.
    TextLines records(const std::stop_token &stop = {}, std::size_t most = std::string::npos) const;

    /// See Mapping::release().
    void release(std::string_view part) const;

private:
    void decode(const std::string &encoding);
    TextLines findLines(bool table, const std::stop_token &stop, std::size_t most) const;

    std::optional<MappedFile> m_file;
    std::string m_held;
    std::string_view m_text;
};

/// Converts text from one encoding to another. Both are named as ICU names them.
std::string recoded(std::string_view bytes, const char *from, const char *to = "UTF-8");

/// Throws an InputError that names the line and the `encoding` option, unless `text` is UTF-8.
void requireUtf8(std::string_view text, std::int64_t line);

/// The start of a text on one line, in quotes, for a message.
std::string excerpt(std::string_view text);

} // namespace shiftlab
