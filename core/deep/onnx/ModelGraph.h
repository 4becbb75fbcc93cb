#pragma once

#include "core/deep/onnx/Graph.h"
#include "core/model/Model.h"

namespace shiftlab::onnx {

// The parts of a Model as nodes of a graph. Rows are n x d, in double precision.

/// One input of a table's model.
struct ColumnInput
{
    std::string name; ///< The column's heading, unless that is missing or taken.
    Column column;
};

inline constexpr const char *featuresInput = "features";
inline constexpr const char *probabilitiesOutput = "probabilities";
inline constexpr const char *labelOutput = "label";

/// None if the encoder takes a plain matrix.
std::vector<ColumnInput> columnInputsOf(const ColumnEncoder &encoder);

/// Declares those inputs, or else `features`, and encodes them.
Value encodedInputs(Graph &graph, const ColumnEncoder &encoder);

/// For an encoder that takes a plain matrix.
Value encodedMatrix(const Value &rows, const ColumnEncoder &encoder);

Value mapped(Value rows, const Transform &transform);

/// Declares `probabilities` and `label`, and returns the classes in the order of the first.
Strings addClassifier(const Value &rows, const Classifier &classifier, const Strings &classNames);

} // namespace shiftlab::onnx
