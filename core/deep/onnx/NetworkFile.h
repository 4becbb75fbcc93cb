#pragma once

#include "core/base/Files.h"
#include "core/base/MappedFile.h"
#include "core/deep/onnx/Graph.h"

namespace shiftlab::onnx {

/// What a file says of one of its graph's tensors.
struct TensorInfo
{
    std::string name;
    Type type = Type::Float;
    std::optional<Indices> shape; ///< A free dimension is 0.

    /// "pooled (1 x 768)".
    std::string describe() const;
};

/// An ONNX file that another program wrote. Failures are InputErrors that do not name the file.
class NetworkFile
{
public:
    explicit NetworkFile(const Path &path);

    int opset() const { return m_opset; }

    /// Those that are not weights.
    const std::vector<TensorInfo> &inputs() const { return m_inputs; }
    const std::vector<TensorInfo> &outputs() const { return m_outputs; }

    /// The tensors inside the graph that the file describes.
    const std::vector<TensorInfo> &inner() const { return m_inner; }

    /// Whether it keeps weights in other files.
    bool hasExternalData() const;

    /// The same model as one file.
    std::string selfContained() const;

    /// Puts the network into the graph of `input`, which becomes its first input.
    Value computed(const TensorInfo &wanted, const Value &input) const;

private:
    std::string_view graph() const;

    Path m_folder;
    MappedFile m_file;
    int m_opset = 0;
    std::vector<TensorInfo> m_inputs;
    std::vector<TensorInfo> m_outputs;
    std::vector<TensorInfo> m_inner;
};

} // namespace shiftlab::onnx
