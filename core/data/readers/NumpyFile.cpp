#include "core/base/TextFile.h"
#include "core/base/Zip.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/StoredValues.h"

namespace shiftlab {
namespace {

constexpr std::size_t longestHeader = 1 << 16;

struct NpyHeader
{
    char byteOrder = '|';
    char kind = 0;
    std::size_t itemSize = 0;
    bool columnsFirst = false;
    std::vector<std::uint64_t> shape;
    std::size_t dataStart = 0;
};

/// What follows a key in the header's Python dictionary.
std::string_view valueOf(std::string_view dictionary, std::string_view key)
{
    const auto colon = dictionary.find(':', dictionary.find(key));
    if (colon == std::string_view::npos)
        throw InputError("the NPY header is damaged or cut short");
    return trimmed(dictionary.substr(colon + 1));
}

std::uint64_t leadingNumber(std::string_view text)
{
    return std::strtoull(std::string(text.substr(0, 24)).c_str(), nullptr, 10);
}

NpyHeader parseHeader(std::string_view bytes)
{
    if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY"))
        throw InputError("it is not an NPY file, or it is cut short");
    const std::size_t lengthSize = bytes[6] == 1 ? 2 : 4;
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.substr(8).data(), lengthSize);
    const std::string_view dictionary = bytes.substr(8 + lengthSize, length);

    NpyHeader header{.columnsFirst = valueOf(dictionary, "fortran_order").starts_with("True"),
                     .dataStart = 8 + lengthSize + length};
    if (const std::string_view type = valueOf(dictionary, "descr");
        type.size() > 3 && type[0] != '[') {
        header.byteOrder = type[1];
        header.kind = type[2] == 'b' ? 'u' : type[2];
        header.itemSize = leadingNumber(type.substr(3, 8)) * (header.kind == 'U' ? 4 : 1);
    }
    const std::string_view shape = valueOf(dictionary, "shape");
    for (const std::string_view part : split(shape.substr(0, shape.find(')')), ',')) {
        if (const auto digit = part.find_first_of("0123456789"); digit != std::string_view::npos)
            header.shape.push_back(leadingNumber(part.substr(digit)));
    }
    return header;
}

ArrayInfo describe(const NpyHeader &header, std::string name)
{
    ArrayInfo array{.name = std::move(name), .isText = header.kind == 'U' || header.kind == 'S'};
    array.setShape(header.shape);
    if (header.kind == 'O')
        array.unusable = "pickled Python objects; save it with astype(str) or astype(float)";
    else if (header.kind == 'c')
        array.unusable = "complex";
    else if (!std::string_view("fiuUS").contains(header.kind) || header.itemSize == 0)
        array.unusable = "records or dates";
    return array;
}

std::string_view dataOf(std::string_view bytes, const NpyHeader &header, const ArrayInfo &array)
{
    if (header.dataStart > bytes.size()
        || (bytes.size() - header.dataStart) / header.itemSize < std::size_t(array.size()))
        throw InputError("{} is cut short", listed({array}));
    return bytes.substr(header.dataStart, array.size() * header.itemSize);
}

Matrix numbersIn(std::string_view bytes, const ArrayInfo &array, bool transposed,
                 const std::stop_token &stop)
{
    const NpyHeader header = parseHeader(bytes);
    const StoredValues values{std::to_address(dataOf(bytes, header, array).begin()), header.kind,
                              header.itemSize, header.byteOrder == '>'};
    const auto [rows, columns] = header.columnsFirst ? std::pair(array.columns, array.rows)
                                                     : std::pair(array.rows, array.columns);
    return values.converted(rows, columns, transposed != header.columnsFirst, stop);
}

Strings textsIn(std::string_view bytes, const ArrayInfo &array)
{
    const NpyHeader header = parseHeader(bytes);
    const std::string_view data = dataOf(bytes, header, array);
    const char *encoding = header.kind == 'S'        ? "UTF-8"
                           : header.byteOrder == '>' ? "UTF-32BE"
                                                     : "UTF-32LE";
    Strings texts;
    for (std::size_t at = 0; at < data.size(); at += header.itemSize) {
        const std::string padded = recoded(data.substr(at, header.itemSize), encoding);
        texts.push_back(padded.substr(0, padded.find('\0')));
    }
    return texts;
}

class NpyFile final : public ArrayFile
{
public:
    explicit NpyFile(const Path &path) : m_file(path)
    {
        // The name marks a 1 x d array as one sample, where a plain vector could be anything.
        const NpyHeader header = parseHeader(m_file.bytes());
        add(describe(header, header.shape.size() > 1 ? "features" : "array"));
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        return numbersIn(m_file.bytes(), array, transposed, stop);
    }

    Strings readText(const ArrayInfo &array) override { return textsIn(m_file.bytes(), array); }

private:
    MappedFile m_file;
};

class NpzFile final : public ArrayFile
{
public:
    explicit NpzFile(const Path &path) : m_archive(path)
    {
        for (const std::string &entry : m_archive.entries()) {
            if (entry.ends_with(".npy"))
                add(describe(parseHeader(m_archive.read(entry, longestHeader)),
                             entry.substr(0, entry.size() - 4)));
        }
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        return numbersIn(m_archive.read(array.name + ".npy", std::string::npos, stop), array,
                         transposed, stop);
    }

    Strings readText(const ArrayInfo &array) override
    {
        return textsIn(m_archive.read(array.name + ".npy"), array);
    }

private:
    ZipReader m_archive;
};

} // namespace

std::unique_ptr<ArrayFile> openNpyFile(const Path &path)
{
    return std::make_unique<NpyFile>(path);
}

std::unique_ptr<ArrayFile> openNpzFile(const Path &path)
{
    return std::make_unique<NpzFile>(path);
}

} // namespace shiftlab
