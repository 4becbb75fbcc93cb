#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shiftlab::onnx {

// The wire format of Protocol Buffers, in which ONNX files are written. A message is a sequence of
// numbered fields, so two messages are merged by joining their bytes.

struct Field
{
    int number = 0;
    std::int64_t integer = 0;
    std::string_view bytes; ///< Of a text or a nested message.
    std::string_view whole; ///< With its tag, to copy into another message.
};

/// Points into `message`. Throws an InputError if that is none.
std::vector<Field> fieldsOf(std::string_view message);

/// The last field with this number, or an empty one.
Field fieldIn(std::string_view message, int number);

class Message
{
public:
    Message &add(int number, std::int64_t integer);
    Message &add(int number, std::string_view bytes);
    Message &add(int number, const Message &nested) { return add(number, nested.m_bytes); }
    Message &addFloat(int number, float value);

    /// Appends fields that are encoded already.
    Message &merge(std::string_view fields);

    const std::string &bytes() const & { return m_bytes; }
    std::string bytes() && { return std::move(m_bytes); }

private:
    void addVarint(std::uint64_t value);

    std::string m_bytes;
};

/// The numbers of the fields in onnx.proto.
namespace field {

struct Model
{
    static constexpr int version = 1, producer = 2, producerVersion = 3, description = 6, graph = 7,
                         opset = 8, metadata = 14, function = 25;
};
struct Opset
{
    static constexpr int domain = 1, version = 2;
};
struct Entry
{
    static constexpr int key = 1, value = 2;
};
struct Graph
{
    static constexpr int node = 1, name = 2, initialiser = 5, input = 11, output = 12,
                         valueInfo = 13, sparseInitialiser = 15;
};
struct Node
{
    static constexpr int input = 1, output = 2, operation = 4, attribute = 5, description = 6,
                         domain = 7, metadata = 9;
};
struct Attribute
{
    static constexpr int name = 1, real = 2, integer = 3, text = 4, tensor = 5, graph = 6,
                         integers = 8, texts = 9, type = 20;
};
struct Tensor
{
    static constexpr int dimension = 1, type = 2, texts = 6, name = 8, data = 9, externalData = 13,
                         location = 14;
};
struct ValueInfo
{
    static constexpr int name = 1, type = 2;
};
struct Type
{
    static constexpr int tensor = 1;
};
struct TensorType
{
    static constexpr int element = 1, shape = 2;
};
struct Shape
{
    static constexpr int dimension = 1;
};
struct Dimension
{
    static constexpr int size = 1, name = 2;
};

} // namespace field

} // namespace shiftlab::onnx
