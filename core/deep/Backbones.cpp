#include "core/deep/Backbones.h"

#include "core/base/Download.h"
#include "core/base/FileErrors.h"
#include "core/base/Hash.h"
#include "core/base/MappedFile.h"
#include "core/base/Memo.h"
#include "core/data/Origin.h"
#include "core/deep/Architectures.h"
#include "core/deep/Modules.h"
#include "core/deep/TrunkLayout.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/deep/onnx/NetworkFile.h"
#include "core/deep/onnx/OwnExtractor.h"

#include <future>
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

void fetchFromHub(const BackboneInfo &backbone, const Path &file, RunContext &context)
{
    const std::string hub = variableOr("HF_ENDPOINT", "https://huggingface.co");
    const std::string url = fmt::format("{}/{}/resolve/{}/model.safetensors",
                                        hub.substr(0, hub.find_last_not_of('/') + 1),
                                        backbone.repository, backbone.revision);
    if (std::ranges::contains(names("1", "on", "yes", "true"),
                              lowerCase(environmentVariable("HF_HUB_OFFLINE"))))
        throw InputError(
            "{} is not on this computer, and HF_HUB_OFFLINE is set; unset it, or save {} as {}",
            backbone.id, url, file.string());

    DownloadOptions options{.sha256 = backbone.sha256, .activity = "downloading " + backbone.id};
    if (const std::string token(trimmed(environmentVariable("HF_TOKEN"))); !token.empty())
        options.headers.push_back("Authorization: Bearer " + token);
    download(url, file, context, options);
}

/// Nothing if the file stands alone.
std::optional<std::string> joinedWithNeighbours(const Path &file)
{
    const std::string name = file.string();
    if (isOnnxFile(name)) {
        return readingFile(file, [&] {
            const onnx::NetworkFile network(file);
            return network.hasExternalData() ? std::optional(network.selfContained())
                                             : std::nullopt;
        });
    }
    if (!isTrainable(name) || isFusedModelFile(name)
        || namingFile(file, [&] { return settingsBeside(file); }).empty())
        return std::nullopt;
    return encodeSafetensors(trunkIn(file));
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
        const auto load = [this] {
            std::future<Weights> weights = std::async(std::launch::async, [this] {
                const ThreadBudget budget(1);
                return trunkIn(m_file);
            });
            loadTorch();
            return makeNetwork(weights.get(), Depth::Head);
        };
        return m_memo.get({}, load)->get();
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
         "491b427b45c94c7fb0e78b5474cc919aff584bbf",
         "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"},
        {"resnet50", "ResNet-50: 2,048 features (102 MB)", "timm/resnet50.a1_in1k",
         "767268603ca0cb0bfe326fa87277f19c419566ef",
         "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb"},
        {"dinov2-small", "DINOv2-small: 384 features, the most accurate (88 MB)",
         "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056",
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
    if (!fs::is_regular_file(file, ignored))
        fetchFromHub(*pretrained, file, context);
    return file;
}

BackboneChoice BackboneChoice::parse(const std::string &argument)
{
    auto [path, options] = parseDatasetArgument(argument);
    const bool isOld = options.erase("rules") > 0;
    const Parameters resolved = onnxOptionsSchema().resolve(options, "backbone");
    Parameters changed = onnxOptionsSchema().changed(resolved);
    if (!changed.empty() && !isOnnxFile(path.string()))
        throw InputError("{} is only for an ONNX backbone, and {} is none",
                         formatParameters(changed), path.string());
    changed["backbone"] = "_";
    return {path, onnxOptionsSchema().read(resolved), backboneArgumentOf(changed).substr(1), isOld};
}

std::string selfContainedFile(const Path &file)
{
    std::optional<std::string> whole = joinedWithNeighbours(file);
    return whole ? std::move(*whole) : readFile(file);
}

std::uint64_t hashOfWeights(const Path &file)
{
    const std::optional<std::string> whole = joinedWithNeighbours(file);
    return whole ? hashOf(*whole) : hashOfFile(file);
}

Strings onnxOutputNames(const Path &file)
{
    requireReadableFile(file);
    const onnx::NetworkFile network(file);
    return network.outputs() | std::views::transform(&onnx::TensorInfo::name)
           | std::ranges::to<Strings>();
}

std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone, RunContext &context)
{
    const auto [name, onnxOptions, changes, asInVersion02] = BackboneChoice::parse(backbone);
    const bool isOnnx = isOnnxFile(name);
    if (isOnnx)
        requireReadableFile(name);
    const Path file = isOnnx ? Path(name) : weightsFile(name, context);
    if (isFusedModelFile(name))
        return makeFusedExtractor(file);
    if (const BackboneInfo *pretrained = findPretrained(name))
        return std::make_unique<NetworkExtractor>(name, file, hashOf(pretrained->sha256));

    const std::uint64_t fingerprint =
        asInVersion02 ? hashOfFile(file) : hashOf(changes, hashOfWeights(file));
    if (isOnnx)
        return onnx::makeOwnExtractor(file, onnxOptions, file.filename().string() + changes,
                                      fingerprint, context);
    return std::make_unique<NetworkExtractor>(file.filename(), file, fingerprint);
}

} // namespace shiftlab
