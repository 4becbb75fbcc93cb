#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/deep/onnx/PictureGraph.h"
#include "core/deep/onnx/Runtime.h"

#include <onnxruntime_cxx_api.h>

namespace shiftlab {

namespace {

auto withPlainErrors(const auto &work)
{
    try {
        return work();
    } catch (const Ort::Exception &error) {
        throw InputError("ONNX Runtime cannot run it: {}",
                         trimmed(split(error.what(), '\n').front()));
    }
}

Ort::Session sessionFor(std::string_view model)
{
    // It is never destroyed, since an abandoned job may still run when the program ends.
    static const auto *const environment = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "Shiftlab");
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.DisableMemPattern(); // Pictures differ in size.
    return {*environment, model.data(), model.size(), options};
}

class OnnxRuntime final : public onnx::Runtime
{
public:
    explicit OnnxRuntime(std::string_view model)
        : m_session(sessionFor(model)), m_output(m_session.GetOutputNames().front())
    {
    }

    Eigen::RowVectorXf run(const Picture &picture) const override
    {
        return withPlainErrors([&]() -> Eigen::RowVectorXf {
            const std::array<std::int64_t, 4> shape{1, picture.height, picture.width, 3};
            const Ort::Value input = Ort::Value::CreateTensor(
                Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault),
                const_cast<std::uint8_t *>(picture.rgb.data()), picture.rgb.size(), shape.data(),
                shape.size());
            const char *outputName = m_output.c_str();
            const auto outputs = m_session.Run({}, &onnx::picturesInput, &input, 1, &outputName, 1);
            return Eigen::Map<const Eigen::RowVectorXf>(
                outputs[0].GetTensorData<float>(),
                Index(outputs[0].GetTensorTypeAndShapeInfo().GetElementCount()));
        });
    }

private:
    mutable Ort::Session m_session; ///< Run() is thread-safe, though not const.
    std::string m_output;
};

} // namespace

} // namespace shiftlab

shiftlab::onnx::Runtime *shiftlabMakeOnnxRuntime(std::string_view model)
{
    return shiftlab::withPlainErrors([&] { return new shiftlab::OnnxRuntime(model); });
}
