#include "core/deep/onnx/NetworkFile.h"

#include "core/base/Error.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace shiftlab::onnx {

namespace {

/// Keeps the names of an included network apart from the graph's own.
constexpr std::string_view includedPrefix = "backbone/";

TensorInfo tensorInfoIn(std::string_view valueInfo)
{
    const std::string_view tensor =
        fieldIn(fieldIn(valueInfo, field::ValueInfo::type).bytes, field::Type::tensor).bytes;
    TensorInfo info{std::string(fieldIn(valueInfo, field::ValueInfo::name).bytes),
                    Type(fieldIn(tensor, field::TensorType::element).integer)};
    if (const Field shape = fieldIn(tensor, field::TensorType::shape); shape.number != 0) {
        info.shape.emplace();
        for (const Field &dimension : fieldsOf(shape.bytes))
            info.shape->push_back(
                std::max<Index>(fieldIn(dimension.bytes, field::Dimension::size).integer, 0));
    }
    return info;
}

/// Copies a graph, with a prefix before each tensor's name and with the weights of other files.
class GraphCopier
{
public:
    GraphCopier(Path folder, std::string_view prefix)
        : m_folder(std::move(folder)), m_prefix(prefix)
    {
    }

    /// With `bodyOnly`, it gives what another graph needs to take this one in.
    Message graph(std::string_view message, bool bodyOnly, int depth = 0)
    {
        using Number = field::Graph;
        if (depth > 32)
            throw InputError("its graphs are nested too deeply");
        Message copy;
        for (const Field &part : fieldsOf(message)) {
            const bool isPort = part.number == Number::input || part.number == Number::output;
            if (part.number == Number::sparseInitialiser)
                throw InputError("it holds sparse weights; export them dense");
            if (part.number == Number::node)
                copy.add(part.number, node(part.bytes, depth));
            else if (part.number == Number::initialiser)
                copy.add(part.number, tensor(part.bytes));
            else if (part.number == Number::valueInfo || (isPort && !bodyOnly))
                copy.add(part.number, renamed(part.bytes));
            else if (!bodyOnly)
                copy.merge(part.whole);
        }
        return copy;
    }

private:
    /// An empty name stands for an input that is left out.
    std::string prefixed(std::string_view name) const
    {
        return name.empty() ? "" : m_prefix + std::string(name);
    }

    Message renamed(std::string_view valueInfo) const
    {
        return Message()
            .add(field::ValueInfo::name, prefixed(fieldIn(valueInfo, field::ValueInfo::name).bytes))
            .merge(fieldIn(valueInfo, field::ValueInfo::type).whole);
    }

    /// PyTorch notes the paths of its author's sources on each node, and those are left out.
    Message node(std::string_view message, int depth)
    {
        using Number = field::Node;
        Message copy;
        for (const Field &part : fieldsOf(message)) {
            if (part.number == Number::input || part.number == Number::output)
                copy.add(part.number, prefixed(part.bytes));
            else if (part.number == Number::attribute)
                copy.add(part.number, attribute(part.bytes, depth));
            else if (part.number != Number::description && part.number != Number::metadata)
                copy.merge(part.whole);
        }
        return copy;
    }

    Message attribute(std::string_view message, int depth)
    {
        Message copy;
        for (const Field &part : fieldsOf(message)) {
            if (part.number == field::Attribute::tensor)
                copy.add(part.number, tensor(part.bytes));
            else if (part.number == field::Attribute::graph)
                copy.add(part.number, graph(part.bytes, false, depth + 1));
            else
                copy.merge(part.whole);
        }
        return copy;
    }

    Message tensor(std::string_view message)
    {
        using Number = field::Tensor;
        Message copy;
        std::map<std::string_view, std::string_view> external;
        for (const Field &part : fieldsOf(message)) {
            if (part.number == Number::name)
                copy.add(part.number, prefixed(part.bytes));
            else if (part.number == Number::externalData)
                external[fieldIn(part.bytes, field::Entry::key).bytes] =
                    fieldIn(part.bytes, field::Entry::value).bytes;
            else if (part.number != Number::location)
                copy.merge(part.whole);
        }
        if (external.contains("location"))
            copy.add(Number::data,
                     externalBytes(external["location"], external["offset"], external["length"]));
        return copy;
    }

    std::string_view externalBytes(const Path &name, std::string_view offset,
                                   std::string_view length)
    {
        if (name.is_absolute() || std::ranges::contains(name, Path("..")))
            throw InputError("its weights lie outside its folder, in {}", name.string());
        if (std::error_code ignored;
            !m_files.contains(name) && !is_regular_file(m_folder / name, ignored))
            throw InputError("its weights are in {}, which must lie beside it", name.string());
        const std::string_view all =
            m_files.try_emplace(name, m_folder / name).first->second.bytes();
        const double first = offset.empty() ? 0 : parseReal(offset).value_or(-1);
        const double count =
            length.empty() ? double(all.size()) - first : parseReal(length).value_or(-1);
        if (!(first >= 0 && count >= 0 && first + count <= double(all.size())))
            throw InputError("{}, which holds its weights, is cut short", name.string());
        return all.substr(std::size_t(first), std::size_t(count));
    }

    Path m_folder;
    std::string m_prefix;
    std::map<Path, MappedFile> m_files;
};

} // namespace

std::string TensorInfo::describe() const
{
    Strings sizes;
    for (const Index size : shape.value_or(Indices()))
        sizes.push_back(size > 0 ? std::to_string(size) : "?");
    return sizes.empty() ? name : fmt::format("{} ({})", name, joined(sizes, " x "));
}

NetworkFile::NetworkFile(const Path &path) : m_folder(path.parent_path()), m_file(path)
{
    for (const Field &part : fieldsOf(m_file.bytes())) {
        if (part.number == field::Model::opset
            && fieldIn(part.bytes, field::Opset::domain).bytes.empty())
            m_opset = int(fieldIn(part.bytes, field::Opset::version).integer);
    }
    std::set<std::string_view> weights;
    for (const Field &part : fieldsOf(graph())) {
        if (part.number == field::Graph::initialiser)
            weights.insert(fieldIn(part.bytes, field::Tensor::name).bytes);
        else if (part.number == field::Graph::input)
            m_inputs.push_back(tensorInfoIn(part.bytes));
        else if (part.number == field::Graph::output)
            m_outputs.push_back(tensorInfoIn(part.bytes));
        else if (part.number == field::Graph::valueInfo)
            m_inner.push_back(tensorInfoIn(part.bytes));
    }
    std::erase_if(m_inputs, [&](const TensorInfo &input) { return weights.contains(input.name); });
    if (m_inputs.empty() || m_outputs.empty())
        throw InputError("it is not an ONNX file of a network");
}

bool NetworkFile::hasExternalData() const
{
    return std::ranges::any_of(fieldsOf(graph()), [](const Field &part) {
        return part.number == field::Graph::initialiser
               && fieldIn(part.bytes, field::Tensor::externalData).number != 0;
    });
}

std::string NetworkFile::selfContained() const
{
    Message model;
    for (const Field &part : fieldsOf(m_file.bytes())) {
        if (part.number == field::Model::graph)
            model.add(part.number, GraphCopier(m_folder, "").graph(part.bytes, false));
        else
            model.merge(part.whole);
    }
    return std::move(model).bytes();
}

Value NetworkFile::computed(const TensorInfo &wanted, const Value &input) const
{
    const std::string prefix(includedPrefix);
    const Message body = m_file.read(
        [&](std::string_view) { return GraphCopier(m_folder, prefix).graph(graph(), true); });
    input.graph->include(m_file.bytes(), body, prefix + m_inputs.front().name, input);
    return {input.graph, prefix + wanted.name, wanted.type};
}

std::string_view NetworkFile::graph() const
{
    return fieldIn(m_file.bytes(), field::Model::graph).bytes;
}

} // namespace shiftlab::onnx
