#include "core/deep/onnx/Graph.h"

#include "core/base/Hash.h"
#include "core/base/Version.h"

#include <fmt/format.h>

namespace shiftlab::onnx {

namespace {

constexpr std::string_view learningDomain = "ai.onnx.ml";
constexpr Index learningOpset = 3;

Message tensorOf(Type type, const Indices &shape, std::string_view data)
{
    Message tensor;
    for (const Index size : shape)
        tensor.add(field::Tensor::dimension, size);
    tensor.add(field::Tensor::type, Index(type));
    if (type != Type::Text)
        tensor.add(field::Tensor::data, data);
    return tensor;
}

Message valueInfoOf(const std::string &name, Type type, const Shape &shape)
{
    Message dimensions;
    for (const auto &size : shape) {
        const auto *fixed = std::get_if<Index>(&size);
        dimensions.add(field::Shape::dimension,
                       fixed ? Message().add(field::Dimension::size, *fixed)
                             : Message().add(field::Dimension::name, std::get<std::string>(size)));
    }
    Message tensor;
    tensor.add(field::TensorType::element, Index(type)).add(field::TensorType::shape, dimensions);
    return Message()
        .add(field::ValueInfo::name, name)
        .add(field::ValueInfo::type, Message().add(field::Type::tensor, tensor));
}

Message attributeOf(const Attribute &attribute)
{
    using Number = field::Attribute;
    enum Kind { Real = 1, Integer = 2, Text = 3, Tensor = 4, Integers = 7, Texts = 8 };
    Message message;
    message.add(Number::name, attribute.name);
    const auto add = [&]<typename Own>(const Own &value) {
        if constexpr (std::same_as<Own, float>) {
            message.addFloat(Number::real, value).add(Number::type, Real);
        } else if constexpr (std::same_as<Own, Index>) {
            message.add(Number::integer, value).add(Number::type, Integer);
        } else if constexpr (std::same_as<Own, std::string>) {
            message.add(Number::text, value).add(Number::type, Text);
        } else if constexpr (std::same_as<Own, std::vector<double>>) {
            message
                .add(Number::tensor,
                     tensorOf(Type::Double, {std::ssize(value)}, bytesOf<double>(value)))
                .add(Number::type, Tensor);
        } else {
            constexpr bool isText = std::same_as<Own, Strings>;
            for (const auto &each : value)
                message.add(isText ? Number::texts : Number::integers, each);
            message.add(Number::type, isText ? Texts : Integers);
        }
    };
    std::visit(add, attribute.value);
    return message;
}

std::vector<Value> operandsOf(const Operand &a, const Operand &b)
{
    const auto &tensor = std::get<Value>(std::holds_alternative<Value>(a) ? a : b);
    const auto valueOf = [&](const Operand &operand) {
        const auto *number = std::get_if<double>(&operand);
        return number ? tensor.graph->scalar(*number, tensor.type) : std::get<Value>(operand);
    };
    return {valueOf(a), valueOf(b)};
}

Value typed(Value value, Type type)
{
    value.type = type;
    return value;
}

} // namespace

Graph::Graph(int opset) : m_opsets{{"", opset}}
{
    m_body.add(field::Graph::name, "shiftlab");
}

Value Graph::input(const std::string &name, Type type, const Shape &shape)
{
    m_body.add(field::Graph::input, valueInfoOf(name, type, shape));
    return {this, name, type};
}

void Graph::output(const std::string &name, const Value &value, const Shape &shape)
{
    copyAs(name, value);
    m_body.add(field::Graph::output, valueInfoOf(name, value.type, shape));
}

Value Graph::scalar(double value, Type type)
{
    if (type == Type::Double)
        return initialiser(tensorOf(type, {}, bytesOf<double>({&value, 1})), type);
    if (type == Type::Integer)
        return initialiser(tensorOf(type, {}, bytesOf<Index>(std::array{Index(value)})), type);
    return cast(floats(std::array{float(value)}, {}), type);
}

Value Graph::floats(std::span<const float> values, const Indices &shape)
{
    return initialiser(tensorOf(Type::Float, shape, bytesOf(values)), Type::Float);
}

Value Graph::matrix(const Matrix &values, Type type)
{
    const Indices shape{values.rows(), values.cols()};
    const FloatMatrix single = values.cast<float>();
    if (type == Type::Double && single.cast<double>() != values)
        return initialiser(tensorOf(type, shape, bytesOf(std::span(values.data(), values.size()))),
                           type);
    return cast(floats(std::span(single.data(), single.size()), shape), type);
}

Value Graph::integers(const Indices &values)
{
    return initialiser(tensorOf(Type::Integer, {std::ssize(values)}, bytesOf<Index>(values)),
                       Type::Integer);
}

Value Graph::texts(const Strings &values)
{
    Message tensor = tensorOf(Type::Text, {std::ssize(values)}, {});
    for (const std::string &text : values)
        tensor.add(field::Tensor::texts, text);
    return initialiser(std::move(tensor), Type::Text);
}

std::vector<Value> Graph::node(std::string_view operation, const std::vector<Value> &inputs,
                               const std::vector<Attribute> &attributes, int outputCount)
{
    Message node;
    for (const Value &input : inputs)
        node.add(field::Node::input, input.name);
    std::vector<Value> outputs;
    for (int i = 0; i < outputCount; ++i)
        node.add(field::Node::output, outputs.emplace_back(newValue(inputs.front().type)).name);
    if (constexpr std::string_view mark = "ml."; operation.starts_with(mark)) {
        operation.remove_prefix(mark.size());
        node.add(field::Node::domain, learningDomain);
        m_opsets.emplace(learningDomain, learningOpset);
    }
    node.add(field::Node::operation, operation);
    for (const Attribute &attribute : attributes)
        node.add(field::Node::attribute, attributeOf(attribute));
    m_body.add(field::Graph::node, node);
    return outputs;
}

void Graph::include(std::string_view model, const Message &body, const std::string &inputName,
                    const Value &input)
{
    copyAs(inputName, input);
    m_body.merge(body.bytes());
    for (const Field &part : fieldsOf(model)) {
        if (part.number == field::Model::version) {
            m_fileVersion = std::max(m_fileVersion, part.integer);
        } else if (part.number == field::Model::function) {
            m_functions.merge(part.whole);
        } else if (part.number == field::Model::opset) {
            m_opsets.emplace(fieldIn(part.bytes, field::Opset::domain).bytes,
                             fieldIn(part.bytes, field::Opset::version).integer);
        }
    }
}

std::string Graph::model(const std::map<std::string, std::string> &metadata,
                         std::string_view description) const
{
    Message model;
    model.add(field::Model::version, m_fileVersion)
        .add(field::Model::producer, "Shiftlab")
        .add(field::Model::producerVersion, version())
        .add(field::Model::description, description);
    for (const auto &[domain, number] : m_opsets)
        model.add(field::Model::opset,
                  Message().add(field::Opset::domain, domain).add(field::Opset::version, number));
    for (const auto &[key, value] : metadata)
        model.add(field::Model::metadata,
                  Message().add(field::Entry::key, key).add(field::Entry::value, value));
    model.merge(m_functions.bytes()).add(field::Model::graph, m_body);
    return std::move(model).bytes();
}

Value Graph::newValue(Type type)
{
    return {this, fmt::format("shiftlab/{}", ++m_valueCount), type};
}

Value Graph::initialiser(Message tensor, Type type)
{
    Value value = newValue(type);
    m_body.add(field::Graph::initialiser, tensor.add(field::Tensor::name, value.name));
    return value;
}

void Graph::copyAs(const std::string &name, const Value &value)
{
    m_body.add(field::Graph::node, Message()
                                       .add(field::Node::input, value.name)
                                       .add(field::Node::output, name)
                                       .add(field::Node::operation, "Identity"));
}

Value operate(std::string_view operation, const std::vector<Value> &inputs,
              const std::vector<Attribute> &attributes)
{
    return inputs.front().graph->node(operation, inputs, attributes, 1).front();
}

Value operator+(const Operand &a, const Operand &b)
{
    return operate("Add", operandsOf(a, b));
}

Value operator-(const Operand &a, const Operand &b)
{
    return operate("Sub", operandsOf(a, b));
}

Value operator*(const Operand &a, const Operand &b)
{
    return operate("Mul", operandsOf(a, b));
}

Value operator/(const Operand &a, const Operand &b)
{
    return operate("Div", operandsOf(a, b));
}

Value larger(const Operand &a, const Operand &b)
{
    return operate("Max", operandsOf(a, b));
}

Value smaller(const Operand &a, const Operand &b)
{
    return operate("Min", operandsOf(a, b));
}

Value isLess(const Operand &a, const Operand &b)
{
    return typed(operate("Less", operandsOf(a, b)), Type::Flag);
}

Value isEqual(const Operand &a, const Operand &b)
{
    return typed(operate("Equal", operandsOf(a, b)), Type::Flag);
}

Value where(const Value &condition, const Operand &then, const Operand &otherwise)
{
    const std::vector<Value> choices = operandsOf(then, otherwise);
    return typed(operate("Where", {condition, choices[0], choices[1]}), choices[0].type);
}

Value cast(const Value &x, Type type)
{
    if (x.type == type)
        return x;
    return typed(operate("Cast", {x}, {{"to", Index(type)}}), type);
}

Value product(const Value &a, const Value &b)
{
    return operate("MatMul", {a, b});
}

Value joinedAlong(Index axis, const std::vector<Value> &parts)
{
    return operate("Concat", parts, {{"axis", axis}});
}

Value transposed(const Value &x, const Indices &order)
{
    return operate("Transpose", {x}, {{"perm", order}});
}

Value reshaped(const Value &x, const Indices &shape)
{
    return operate("Reshape", {x, x.graph->integers(shape)});
}

Value picked(const Value &x, Index axis, const Indices &places)
{
    return operate("Gather", {x, x.graph->integers(places)}, {{"axis", axis}});
}

Value reduced(std::string_view operation, const Value &x, const Indices &axes)
{
    // The axes were an attribute before these versions.
    if (x.graph->opset() >= (operation == "ReduceSum" ? 13 : 18))
        return operate(operation, {x, x.graph->integers(axes)});
    return operate(operation, {x}, {{"axes", axes}});
}

Value sizeAlong(const Value &x, Index axis)
{
    const Value shape = typed(operate("Shape", {x}), Type::Integer);
    return cast(operate("Gather", {shape, x.graph->scalar(double(axis), Type::Integer)}),
                Type::Float);
}

Value countTo(const Value &size)
{
    return operate("Range",
                   {size.graph->scalar(0, size.type), size, size.graph->scalar(1, size.type)});
}

Value unitLength(const Value &x)
{
    const Value length = operate("Sqrt", {reduced("ReduceSumSquare", x, {-1})});
    return x / where(isLess(0.0, length), length, 1.0);
}

} // namespace shiftlab::onnx
