#include "core/base/Hash.h"
#include "core/base/MappedFile.h"
#include "core/deep/Modules.h"

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>

#include <mutex>

namespace shiftlab {
namespace {

/// The first output of a network that takes 1 x 3 x height x width ImageNet-standardised RGB.
class OnnxExtractor final : public Extractor
{
public:
    explicit OnnxExtractor(Path file) : m_file(std::move(file)), m_fingerprint(hashOfFile(m_file))
    {
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        try {
            m_network = cv::dnn::readNetFromONNX(m_file.string());
        } catch (const cv::Exception &error) {
            refuse(error);
        }
        m_size = declaredSize();
    }

    std::string name() const override { return m_file.filename(); }
    std::uint64_t fingerprint() const override { return m_fingerprint; }
    int shorterSide() const override
    {
        return int(std::max(m_size.width, m_size.height) / cropShare);
    }
    Index batchSize() const override { return 4; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        FloatMatrix features;
        for (Index row = 0; row < std::ssize(pictures); ++row) {
            const Eigen::RowVectorXf own = pooled(run(inputOf(pictures[row])));
            features.conservativeResize(std::ssize(pictures), own.size());
            features.row(row) = own;
        }
        return features;
    }

private:
    static constexpr double cropShare = 0.875;

    [[noreturn]] void refuse(const cv::Exception &error) const
    {
        throw InputError("{}: OpenCV cannot run it as a network for pictures: {}", m_file.string(),
                         trimmed(error.err.substr(0, error.err.find('\n'))));
    }

    /// The size of the network's input, or 224 x 224 if it accepts any size.
    cv::Size declaredSize() const
    {
        const cv::Size usual(224, 224);
        std::vector<cv::dnn::MatShape> inputs;
        std::vector<cv::dnn::MatShape> outputs;
        try {
            m_network.getLayerShapes(cv::dnn::MatShape(), 0, inputs, outputs);
        } catch (const cv::Exception &) {
            return usual;
        }
        const bool fixed =
            !inputs.empty() && inputs[0].size() == 4 && inputs[0][2] > 1 && inputs[0][3] > 1;
        return fixed ? cv::Size(inputs[0][3], inputs[0][2]) : usual;
    }

    cv::Mat inputOf(const Picture &picture) const
    {
        const double scale = cropShare
                             * std::min(double(picture.width) / m_size.width,
                                        double(picture.height) / m_size.height);
        const cv::Size kept(std::max(1, cvRound(scale * m_size.width)),
                            std::max(1, cvRound(scale * m_size.height)));
        const cv::Rect centre(
            {(picture.width - kept.width) / 2, (picture.height - kept.height) / 2}, kept);
        cv::Mat pixels;
        cv::resize(cv::Mat(picture.rgb).reshape(3, picture.height)(centre), pixels, m_size, 0, 0,
                   scale > 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
        cv::dnn::Image2BlobParams standardise;
        for (int channel = 0; channel < 3; ++channel) {
            standardise.mean[channel] = 255 * pixelMeans[channel];
            standardise.scalefactor[channel] = 1 / (255 * pixelDeviations[channel]);
        }
        return cv::dnn::blobFromImageWithParams(pixels, standardise);
    }

    cv::Mat run(const cv::Mat &input) const
    {
        // OpenCV's Net is not thread-safe, and it uses every core by itself.
        const std::scoped_lock lock(m_mutex);
        try {
            m_network.setInput(input);
            return m_network.forward(m_network.getUnconnectedOutLayersNames().at(0)).clone();
        } catch (const cv::Exception &error) {
            refuse(error);
        }
    }

    /// Feature maps (1 x C x H x W) are averaged over their positions.
    static Eigen::RowVectorXf pooled(const cv::Mat &output)
    {
        const auto size = Index(output.total());
        const Index channels = output.dims == 4 ? output.size[1] : size;
        return Eigen::Map<const FloatMatrix>(output.ptr<float>(), channels, size / channels)
            .rowwise()
            .mean();
    }

    Path m_file;
    std::uint64_t m_fingerprint;
    cv::Size m_size;
    mutable std::mutex m_mutex;
    mutable cv::dnn::Net m_network;
};

} // namespace
} // namespace shiftlab

shiftlab::Extractor *shiftlabMakeOnnxExtractor(const shiftlab::Path &file)
{
    return new shiftlab::OnnxExtractor(file);
}
