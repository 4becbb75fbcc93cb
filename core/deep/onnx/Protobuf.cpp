#include "core/deep/onnx/Protobuf.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"

#include <limits>

namespace shiftlab::onnx {

namespace {

enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };

[[noreturn]] void refuseBytes()
{
    throw InputError("it is not an ONNX file, or it is cut short");
}

std::string_view takeBytes(std::string_view &rest, std::uint64_t count)
{
    if (count > rest.size())
        refuseBytes();
    return std::exchange(rest, rest.substr(count)).substr(0, count);
}

std::uint64_t takeVarint(std::string_view &rest)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = std::uint8_t(takeBytes(rest, 1).front());
        value |= std::uint64_t(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    refuseBytes();
}

} // namespace

std::vector<Field> fieldsOf(std::string_view message)
{
    std::vector<Field> fields;
    while (!message.empty()) {
        const std::string_view start = message;
        const std::uint64_t tag = takeVarint(message);
        const std::uint64_t type = tag % 8;
        if (tag < 8 || tag > std::numeric_limits<std::uint32_t>::max())
            refuseBytes();
        Field &found = fields.emplace_back(int(tag / 8));
        if (type == Varint)
            found.integer = std::int64_t(takeVarint(message));
        else if (type == Delimited)
            found.bytes = takeBytes(message, takeVarint(message));
        else if (type == Fixed32 || type == Fixed64)
            takeBytes(message, type == Fixed32 ? 4 : 8);
        else
            refuseBytes();
        found.whole = start.substr(0, start.size() - message.size());
    }
    return fields;
}

Field fieldIn(std::string_view message, int number)
{
    Field last;
    for (const Field &each : fieldsOf(message)) {
        if (each.number == number)
            last = each;
    }
    return last;
}

Message &Message::add(int number, std::int64_t integer)
{
    addVarint(8 * number + Varint);
    addVarint(integer);
    return *this;
}

Message &Message::add(int number, std::string_view bytes)
{
    addVarint(8 * number + Delimited);
    addVarint(bytes.size());
    return merge(bytes);
}

Message &Message::addFloat(int number, float value)
{
    addVarint(8 * number + Fixed32);
    return merge(bytesOf<float>({&value, 1}));
}

Message &Message::merge(std::string_view fields)
{
    if (m_bytes.size() + fields.size() > std::numeric_limits<int>::max())
        throw InputError("the model is larger than 2 GB, the limit of one ONNX file");
    m_bytes += fields;
    return *this;
}

void Message::addVarint(std::uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        m_bytes += char(value | 0x80);
    m_bytes += char(value);
}

} // namespace shiftlab::onnx
