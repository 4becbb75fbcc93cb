#pragma once

#include "core/base/Matrix.h"
#include "core/base/Text.h"
#include "core/deep/onnx/Protobuf.h"

#include <map>
#include <span>
#include <variant>

namespace shiftlab::onnx {

/// ONNX's numbers for the types of elements.
enum class Type { Float = 1, Byte = 2, Integer = 7, Text = 8, Flag = 9, Half = 10, Double = 11 };

class Graph;

/// A tensor that a graph computes. The functions below add the nodes that compute more from it.
struct Value
{
    Graph *graph = nullptr;
    std::string name;
    Type type = Type::Float;
};

struct Attribute
{
    std::string name;
    /// Numbers in double precision are stored as a tensor.
    std::variant<Index, float, std::string, Indices, Strings, std::vector<double>> value;
};

/// Each dimension has a size, or a name if it is free.
using Shape = std::vector<std::variant<Index, std::string>>;

/// An ONNX model under construction.
class Graph
{
public:
    static constexpr int usualOpset = 18;
    static constexpr int oldestOpset = 11;

    explicit Graph(int opset = usualOpset);

    Graph(const Graph &) = delete;
    Graph &operator=(const Graph &) = delete;

    Index opset() const { return m_opsets.at(""); }

    Value input(const std::string &name, Type type, const Shape &shape);
    void output(const std::string &name, const Value &value, const Shape &shape);

    Value scalar(double value, Type type);
    Value floats(std::span<const float> values, const Indices &shape);
    Value matrix(const Matrix &values, Type type = Type::Double);
    Value integers(const Indices &values);
    Value texts(const Strings &values);

    /// The outputs have the first input's type. The operators of ai.onnx.ml are named "ml.NAME".
    std::vector<Value> node(std::string_view operation, const std::vector<Value> &inputs,
                            const std::vector<Attribute> &attributes, int outputCount);

    /// Takes in another model's nodes, arrays and functions. `input` becomes its `inputName`.
    void include(std::string_view model, const Message &body, const std::string &inputName,
                 const Value &input);

    /// The file.
    std::string model(const std::map<std::string, std::string> &metadata = {},
                      std::string_view description = {}) const;

private:
    Value newValue(Type type);
    Value initialiser(Message tensor, Type type);
    void copyAs(const std::string &name, const Value &value);

    Message m_body;
    Message m_functions;
    std::map<std::string, Index> m_opsets; ///< By domain.
    Index m_fileVersion = 8;
    int m_valueCount = 0;
};

/// A node with one output.
Value operate(std::string_view operation, const std::vector<Value> &inputs,
              const std::vector<Attribute> &attributes = {});

/// A tensor, or a number that takes the type of the tensor beside it.
using Operand = std::variant<Value, double>;

Value operator+(const Operand &a, const Operand &b);
Value operator-(const Operand &a, const Operand &b);
Value operator*(const Operand &a, const Operand &b);
Value operator/(const Operand &a, const Operand &b);
Value larger(const Operand &a, const Operand &b);
Value smaller(const Operand &a, const Operand &b);
Value isLess(const Operand &a, const Operand &b);
Value isEqual(const Operand &a, const Operand &b);
Value where(const Value &condition, const Operand &then, const Operand &otherwise);

Value cast(const Value &x, Type type);
Value product(const Value &a, const Value &b);
Value joinedAlong(Index axis, const std::vector<Value> &parts);
Value transposed(const Value &x, const Indices &order);

/// In `shape`, 0 keeps a size and -1 takes what is left.
Value reshaped(const Value &x, const Indices &shape);

/// The chosen places along an axis.
Value picked(const Value &x, Index axis, const Indices &places);

/// ReduceSum and its like. The axes stay, with a size of 1.
Value reduced(std::string_view operation, const Value &x, const Indices &axes);

/// An axis's size as a float, with no dimensions.
Value sizeAlong(const Value &x, Index axis);

/// 0, 1, ... up to a size of that kind.
Value countTo(const Value &size);

/// Each vector along the last axis, divided by its length unless that is 0.
Value unitLength(const Value &x);

} // namespace shiftlab::onnx
