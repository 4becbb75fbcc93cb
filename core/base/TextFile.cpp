#include "core/base/TextFile.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>

namespace shiftlab {
namespace {

constexpr std::size_t mostBytesToConvert = 500'000'000; // ICU counts in 32 bits.

} // namespace

TextFile::TextFile(const Path &path, const std::string &encoding)
    : m_file(std::in_place, path), m_text(m_file->bytes())
{
    decode(encoding);
}

TextFile::TextFile(Content content, const std::string &encoding)
    : m_held(std::move(content.bytes)), m_text(m_held)
{
    decode(encoding);
}

void TextFile::release(std::string_view part) const
{
    if (m_file)
        m_file->release(part);
}

void TextFile::decode(const std::string &encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    int markLength = 0;
    const std::string_view start = m_text.substr(0, 8);
    const char *marked =
        ucnv_detectUnicodeSignature(start.data(), int(start.size()), &markLength, &status);
    m_text.remove_prefix(markLength);
    const std::string name = marked ? marked : encoding;
    if (!name.empty() && ucnv_compareNames(name.c_str(), "UTF-8") != 0)
        m_text = m_held = recoded(m_text, name.c_str());
    if (m_text.substr(0, 4096).contains('\0')) {
        throw InputError("it is not UTF-8 text, nor a kind of file that Shiftlab reads; if it is "
                         "text, name its encoding, as in encoding=utf-16le");
    }
}

std::string recoded(std::string_view bytes, const char *from, const char *to)
{
    if (bytes.size() > mostBytesToConvert)
        throw InputError("{} text is limited to {}; save it as UTF-8", from,
                         formatBytes(mostBytesToConvert));
    UErrorCode status = U_ZERO_ERROR;
    std::string text;
    text.resize_and_overwrite(4 * bytes.size(), [&](char *data, std::size_t size) {
        const int length =
            ucnv_convert(to, from, data, int(size), bytes.data(), int(bytes.size()), &status);
        return U_SUCCESS(status) ? length : 0;
    });
    if (U_FAILURE(status))
        throw InputError("it cannot be read in the encoding '{}'", from);
    return text;
}

void requireUtf8(std::string_view text, std::int64_t line)
{
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), int(text.size()), &status);
    if (status == U_INVALID_CHAR_FOUND) {
        throw InputError("line {} is not UTF-8 text; name the file's encoding, as in "
                         "encoding=windows-1252",
                         line);
    }
}

std::string excerpt(std::string_view text)
{
    std::size_t length = std::min({text.size(), text.find_first_of("\r\n"), std::size_t(60)});
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
        --length; // Back to the first byte of a UTF-8 character.
    return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "..." : "");
}

} // namespace shiftlab
