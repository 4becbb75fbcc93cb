#include "core/base/MappedFile.h"
#include "core/data/Weights.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/StoredValues.h"

namespace shiftlab {
namespace {

/// Nothing for a type that is not read, such as an 8-bit float.
std::optional<StoredValues> valuesOf(const StoredTensor &tensor)
{
    static const std::map<std::string, std::pair<char, std::size_t>> types{
        {"F64", {'f', 8}}, {"F32", {'f', 4}}, {"F16", {'f', 2}}, {"BF16", {'b', 2}},
        {"I64", {'i', 8}}, {"I32", {'i', 4}}, {"I16", {'i', 2}}, {"I8", {'i', 1}},
        {"U64", {'u', 8}}, {"U32", {'u', 4}}, {"U16", {'u', 2}}, {"U8", {'u', 1}},
        {"BOOL", {'u', 1}}};
    const auto found = types.find(tensor.type);
    if (found == types.end())
        return std::nullopt;
    return StoredValues{std::to_address(tensor.bytes.begin()), found->second.first,
                        found->second.second};
}

class SafetensorsFile final : public ArrayFile
{
public:
    explicit SafetensorsFile(const Path &path)
        : m_file(path), m_index(indexSafetensors(m_file.bytes()))
    {
        for (const auto &[name, tensor] : m_index.tensors) {
            ArrayInfo array{.name = name};
            array.setShape({tensor.shape.begin(), tensor.shape.end()});
            if (!valuesOf(tensor))
                array.unusable = "of the type " + tensor.type;
            add(std::move(array));
        }
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        const StoredTensor &tensor = m_index.tensors.at(array.name);
        const StoredValues values = valuesOf(tensor).value();
        if (tensor.bytes.size() / values.itemSize != std::size_t(array.size()))
            throw InputError("the shape of '{}' does not match its size", array.name);
        return values.converted(array.rows, array.columns, transposed, stop);
    }

    Strings readText(const ArrayInfo &array) override
    {
        throw InputError("'{}' holds numbers, as every array in safetensors does", array.name);
    }

    Strings attribute(const std::string &owner, const std::string &name) override
    {
        const auto found = m_index.metadata.find(name);
        return owner == "/" && found != m_index.metadata.end() ? Strings{found->second} : Strings();
    }

private:
    MappedFile m_file;
    SafetensorsIndex m_index;
};

} // namespace

std::unique_ptr<ArrayFile> openSafetensorsFile(const Path &path)
{
    return std::make_unique<SafetensorsFile>(path);
}

} // namespace shiftlab
