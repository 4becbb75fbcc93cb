#include "core/data/readers/MatElements.h"

#include <matio.h>
#define ZLIB_CONST
#include <zlib.h>

#include <bit>

namespace shiftlab {
namespace {

constexpr std::size_t headerSize = 128;
constexpr std::size_t tagSize = 8;

bool isBigEndian(std::string_view file)
{
    return file.size() >= headerSize && file.substr(headerSize - 2, 2) == "MI";
}

/// Zeros past the end.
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

struct Element
{
    int type = 0;
    std::string_view data; ///< As much of it as there is.
};

/// Takes the first element off `bytes`. A small one keeps its data inside its tag.
Element takeElement(std::string_view &bytes, bool bigEndian)
{
    if (bytes.size() < tagSize)
        return {};
    const auto [type, size] = wordsAt<2>(bytes, bigEndian);
    const bool small = type > 0xffff;
    const std::string_view data =
        small ? bytes.substr(4, std::min(type >> 16, 4U)) : bytes.substr(tagSize, size);
    bytes.remove_prefix(std::min(tagSize + (small ? 0 : (size + 7UZ) / 8 * 8), bytes.size()));
    return {int(type & 0xffff), data};
}

/// Empty if the stream is damaged.
std::string inflated(std::string_view compressed, std::size_t most, const std::stop_token &stop)
{
    constexpr std::size_t step = 1 << 20;
    std::string bytes;
    bytes.resize_and_overwrite(most, [&](char *data, std::size_t) {
        z_stream stream{.next_in = reinterpret_cast<const Bytef *>(compressed.data()),
                        .avail_in = uInt(compressed.size()),
                        .next_out = reinterpret_cast<Bytef *>(data)};
        int status = inflateInit(&stream);
        while (status == Z_OK && !stop.stop_requested()) {
            stream.avail_out = uInt(std::min(step, most - stream.total_out));
            status = inflate(&stream, Z_NO_FLUSH);
        }
        inflateEnd(&stream);
        return status == Z_DATA_ERROR ? 0 : stream.total_out;
    });
    throwIfCancelled(stop);
    return bytes;
}

} // namespace

std::vector<std::string_view> matVariablesIn(std::string_view file)
{
    // Version 4 has no header. The others end theirs with a number and a mark of the byte order.
    const std::string_view mark = file.substr(std::min(headerSize - 4, file.size()), 4);
    const auto isVersion = [&](char number) {
        return mark == std::string{0, number, 'I', 'M'} || mark == std::string{number, 0, 'M', 'I'};
    };
    if (isVersion(2))
        return {};
    const bool version5 = isVersion(1);
    std::vector<std::string_view> variables;
    std::string_view rest = file.substr(version5 ? headerSize : 0);
    for (const std::size_t filled = rest.find_last_not_of('\0') + 1, all = rest.size();
         all - rest.size() < filled;) {
        const double size = version5 ? double(tagSize + wordsAt<2>(rest, isBigEndian(file))[1])
                                     : sizeOfVersion4Variable(rest);
        if (size > double(rest.size()))
            throw InputError("it is not a MAT file, or it is cut short");
        variables.push_back(rest.substr(0, std::size_t(size)));
        rest.remove_prefix(std::size_t(size));
    }
    return variables;
}

StoredValues matValues(const void *data, int type)
{
    if (type < MAT_T_INT8 || type > MAT_T_UINT64)
        return {.itemSize = 0};
    const auto among = [&](std::initializer_list<int> types) {
        return std::ranges::contains(types, type);
    };
    const char kind = among({MAT_T_DOUBLE, MAT_T_SINGLE})                          ? 'f'
                      : among({MAT_T_INT8, MAT_T_INT16, MAT_T_INT32, MAT_T_INT64}) ? 'i'
                                                                                   : 'u';
    return {data, kind, Mat_SizeOf(matio_types(type))};
}

Matrix readDenseVariable(std::string_view file, std::string_view variable, const ArrayInfo &array,
                         bool transposed, const std::stop_token &stop)
{
    constexpr std::size_t longestHeading = 4096;
    const bool bigEndian = isBigEndian(file);
    Element matrix = takeElement(variable, bigEndian);
    std::string plain;
    if (matrix.type == MAT_T_COMPRESSED) {
        variable = plain = inflated(matrix.data, longestHeading + 8 * array.size(), stop);
        matrix.data = variable.substr(std::min(tagSize, variable.size()));
    }
    for (int skipped = 0; skipped < 3; ++skipped) // The flags, the dimensions and the name.
        takeElement(matrix.data, bigEndian);
    const Element real = takeElement(matrix.data, bigEndian);
    StoredValues values = matValues(std::to_address(real.data.begin()), real.type);
    values.bigEndian = bigEndian;
    if (real.data.empty() || real.data.size() != array.size() * values.itemSize)
        throw InputError("'{}' is damaged or cut short", array.name);
    // MATLAB stores columns first: read row by row, the data is the transpose.
    return values.converted(array.columns, array.rows, !transposed, stop);
}

} // namespace shiftlab
