#pragma once

#include "core/data/images/OnnxOptions.h"
#include "core/deep/Framing.h"
#include "core/deep/onnx/NetworkFile.h"

namespace shiftlab::onnx {

/// The user's own ONNX network, with what comes before and after it. Extraction and export both
/// run the graph that it builds. Failures are InputErrors that start with the path.
class OwnBackbone
{
public:
    OwnBackbone(const Path &file, const OnnxOptions &options);

    int opset() const { return m_file.opset(); }
    int shorterSide() const;

    /// Whether the network's batch has a fixed size.
    bool takesOnePicture() const { return m_batch > 0; }

    /// What was chosen for the user, where there was a choice.
    const Strings &notes() const { return m_notes; }

    /// A row of floats for each picture.
    Value featuresOf(const Value &pictures) const;

private:
    void readInput(const OnnxOptions &options);
    void chooseOutput(const OnnxOptions &options);
    Value inputFrom(const Value &pictures) const;
    Value pooled(const Value &output) const;

    Path m_path;
    NetworkFile m_file;
    Pooling m_pooling;
    Framing m_framing;
    int m_width = 0;
    Index m_batch = 0;
    bool m_channelsLast = false;
    bool m_isGrey = false;
    TensorInfo m_output;
    Strings m_notes;
};

} // namespace shiftlab::onnx
