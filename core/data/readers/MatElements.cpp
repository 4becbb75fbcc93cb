#include "core/data/readers/MatElements.h"

#include "core/base/Error.h"

#include <algorithm>
#include <array>
#include <bit>

namespace shiftlab {
namespace {

constexpr std::size_t headerSize = 128;
constexpr std::size_t tagSize = 8;

bool isBigEndian(std::string_view file)
{
    return file.size() >= headerSize && file.substr(headerSize - 2, 2) == "MI";
}

/// The first 32-bit words, with zeros for any that lie past the end.
template <std::size_t Count>
auto wordsAt(std::string_view bytes, bool bigEndian)
{
    std::array<std::uint32_t, Count> words{};
    bytes.copy(reinterpret_cast<char *>(words.data()), sizeof words);
    if (bigEndian)
        std::ranges::transform(words, words.begin(), std::byteswap<std::uint32_t>);
    return words;
}

double sizeOfVersion4Variable(std::string_view bytes)
{
    const auto words = wordsAt<5>(bytes, wordsAt<1>(bytes, false)[0] > 9999);
    const auto [type, rows, columns, complex, nameLength] = words;
    constexpr std::array valueSizes{8, 4, 4, 2, 2, 1, 1, 1, 1, 1};
    return double(sizeof words + nameLength)
           + double(rows) * columns * valueSizes.at(type / 10 % 10) * (complex != 0 ? 2 : 1);
}

} // namespace

void requireWholeMatFile(std::string_view file)
{
    // Version 4 has no header. The others end theirs with a number and a mark of the byte order.
    const std::string_view mark = file.substr(std::min(headerSize - 4, file.size()), 4);
    const auto isVersion = [&](char number) {
        return mark == std::string{0, number, 'I', 'M'} || mark == std::string{number, 0, 'M', 'I'};
    };
    if (isVersion(2))
        return; // Version 7.3 is HDF5, which has checks of its own.
    const bool version5 = isVersion(1);
    std::string_view rest = file.substr(version5 ? headerSize : 0);
    for (const std::size_t filled = rest.find_last_not_of('\0') + 1, all = rest.size();
         all - rest.size() < filled;) {
        const double size = version5 ? double(tagSize + wordsAt<2>(rest, isBigEndian(file))[1])
                                     : sizeOfVersion4Variable(rest);
        if (size > double(rest.size()))
            throw InputError("it is not a MAT file, or it is cut short");
        rest.remove_prefix(std::size_t(size));
    }
}

} // namespace shiftlab
