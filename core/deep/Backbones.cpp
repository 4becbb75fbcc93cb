#include "core/deep/Backbones.h"

#include "core/base/Download.h"
#include "core/base/Hash.h"
#include "core/base/MappedFile.h"
#include "core/base/Memo.h"
#include "core/deep/Architectures.h"
#include "core/deep/Modules.h"
#include "core/deep/mucale/FusedModel.h"

#include <ranges>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

const BackboneInfo *findPretrained(const std::string &id)
{
    const auto found = std::ranges::find(pretrainedBackbones(), id, &BackboneInfo::id);
    return found == pretrainedBackbones().end() ? nullptr : &*found;
}

std::string variableOr(const char *name, const std::string &fallback)
{
    const std::string value = environmentVariable(name);
    return value.empty() ? fallback : value;
}

/// Where Hugging Face's own clients keep this file, if they have fetched it.
Path inHubCache(const BackboneInfo &backbone)
{
    const Path caches = variableOr("XDG_CACHE_HOME", environmentVariable("HOME") + "/.cache");
    const Path home = variableOr("HF_HOME", caches / "huggingface");
    const Path hub = variableOr("HF_HUB_CACHE", home / "hub");
    return hub / ("models--" + joined(split(backbone.repository, '/'), "--")) / "blobs"
           / backbone.sha256;
}

/// Loads nothing until it must extract, so that cached features cost no libtorch.
class NetworkExtractor final : public Extractor
{
public:
    NetworkExtractor(std::string name, Path file, std::uint64_t fingerprint)
        : m_name(std::move(name)), m_file(std::move(file)), m_fingerprint(fingerprint)
    {
    }

    std::string name() const override { return m_name; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }
    std::string arithmetic() const override { return hardware().describe(); }
    int shorterSide() const override { return network()->shorterSide(); }

    /// Few enough that a layer's activations stay in cache and Cancel answers quickly.
    Index batchSize() const override { return 8; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        const std::vector<Crop> centres(pictures.size());
        return network()->infer({.pictures = network()->freeze(pictures, centres)}).hidden;
    }

private:
    const Network *network() const
    {
        return m_memo.get({}, [this] { return makeNetwork(trunkIn(m_file), Depth::Head); })->get();
    }

    std::string m_name;
    Path m_file;
    std::uint64_t m_fingerprint;
    Memo m_memo;
};

} // namespace

const std::vector<BackboneInfo> &pretrainedBackbones()
{
    static const std::vector<BackboneInfo> backbones{
        {"resnet18", "ResNet-18: 512 features, the fastest (47 MB)", "timm/resnet18.a1_in1k",
         "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"},
        {"resnet50", "ResNet-50: 2,048 features (102 MB)", "timm/resnet50.a1_in1k",
         "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb"},
        {"dinov2-small", "DINOv2-small: 384 features, the most accurate (88 MB)",
         "facebook/dinov2-small",
         "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"}};
    return backbones;
}

bool isTrainable(const std::string &backbone)
{
    return findPretrained(backbone) != nullptr || lowerCase(backbone).ends_with(".safetensors");
}

Path weightsFile(const std::string &backbone, RunContext &context)
{
    const BackboneInfo *pretrained = findPretrained(backbone);
    if (!isTrainable(backbone)) {
        throw InputError("there is no network '{}'; give one of {}, or a file of weights", backbone,
                         joined(pretrainedBackbones() | std::views::transform(&BackboneInfo::id)));
    }
    if (!pretrained) {
        requireReadableFile(backbone);
        return backbone;
    }
    std::error_code ignored;
    if (Path shared = inHubCache(*pretrained); fs::is_regular_file(shared, ignored))
        return shared;
    Path file = cacheFolder() / "weights" / (backbone + ".safetensors");
    if (!fs::is_regular_file(file, ignored)) {
        const std::string hub = variableOr("HF_ENDPOINT", "https://huggingface.co");
        download(fmt::format("{}/{}/resolve/main/model.safetensors",
                             hub.substr(0, hub.find_last_not_of('/') + 1), pretrained->repository),
                 file, context,
                 {.sha256 = pretrained->sha256, .activity = "downloading " + backbone});
    }
    return file;
}

std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone, RunContext &context)
{
    if (lowerCase(backbone).ends_with(".onnx"))
        return makeOnnxExtractor(backbone);
    const Path file = weightsFile(backbone, context);
    if (isFusedModelFile(backbone))
        return makeFusedExtractor(file);
    if (const BackboneInfo *pretrained = findPretrained(backbone))
        return std::make_unique<NetworkExtractor>(backbone, file, hashOf(pretrained->sha256));
    return std::make_unique<NetworkExtractor>(file.filename(), file, hashOfFile(file));
}

} // namespace shiftlab
