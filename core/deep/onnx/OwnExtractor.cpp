#include "core/deep/onnx/OwnExtractor.h"

#include "core/base/FileErrors.h"
#include "core/base/Memo.h"
#include "core/deep/onnx/OwnBackbone.h"
#include "core/deep/onnx/PictureGraph.h"
#include "core/deep/onnx/Runtime.h"
#include "core/platform/Module.h"

namespace shiftlab::onnx {

namespace {

class OwnExtractor final : public Extractor
{
public:
    OwnExtractor(const Path &file, const OnnxOptions &options, std::string name,
                 std::uint64_t fingerprint)
        : m_file(file),
          m_backbone(file, options),
          m_name(std::move(name)),
          m_fingerprint(fingerprint)
    {
    }

    const Strings &notes() const { return m_backbone.notes(); }

    std::string name() const override { return m_name; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }
    std::string arithmetic() const override { return "ONNX Runtime"; }
    int shorterSide() const override { return m_backbone.shorterSide(); }
    Index batchSize() const override { return 2; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        const auto runtime = m_memo.get({}, [this] { return load(); });
        FloatMatrix features;
        for (Index row = 0; row < std::ssize(pictures); ++row) {
            const Eigen::RowVectorXf own =
                namingFile(m_file, [&] { return (*runtime)->run(pictures[row]); });
            if (own.size() == 0 || !own.allFinite() || (row > 0 && own.size() != features.cols()))
                throw InputError(
                    "{}: it does not give each picture the same number of finite values",
                    m_file.string());
            features.conservativeResize(std::ssize(pictures), own.size());
            features.row(row) = own;
        }
        return features;
    }

private:
    std::unique_ptr<Runtime> load() const
    {
        Graph graph(m_backbone.opset());
        graph.output("features", m_backbone.featuresOf(declarePictures(graph, true)),
                     {1, "width of features"});
        const auto make =
            moduleFunction<decltype(shiftlabMakeOnnxRuntime)>("onnx", "shiftlabMakeOnnxRuntime");
        return namingFile(m_file, [&] { return std::unique_ptr<Runtime>(make(graph.model())); });
    }

    Path m_file;
    OwnBackbone m_backbone;
    std::string m_name;
    std::uint64_t m_fingerprint;
    Memo m_memo;
};

} // namespace

std::unique_ptr<Extractor> makeOwnExtractor(const Path &file, const OnnxOptions &options,
                                            std::string name, std::uint64_t fingerprint,
                                            RunContext &context)
{
    auto extractor = std::make_unique<OwnExtractor>(file, options, std::move(name), fingerprint);
    for (const std::string &note : extractor->notes())
        context.note(note);
    return extractor;
}

} // namespace shiftlab::onnx
