#include "core/deep/mucale/FusedModel.h"

#include "core/base/Hash.h"
#include "core/base/MappedFile.h"
#include "core/base/Memo.h"
#include "core/base/Threads.h"

#include <numeric>

namespace shiftlab {
namespace {

constexpr std::string_view firstArray = "level1.head.shift";

Batch batchOf(const Network &network, std::span<const Picture> pictures)
{
    return {.pictures = network.freeze(pictures, std::vector<Crop>(pictures.size()))};
}

bool haveSameTrunk(const Weights &a, const Weights &b)
{
    return std::ranges::all_of(a, [&](const auto &entry) {
        const auto other = b.find(entry.first);
        return entry.first.starts_with("head.")
               || (other != b.end() && other->second.values == entry.second.values);
    });
}

class FusedModel
{
public:
    explicit FusedModel(std::string_view safetensors)
    {
        const Weights all = decodeSafetensors(safetensors);
        if (!all.contains(firstArray))
            throw InputError("the weights hold no finished MuCaLe network");
        const Weights first = weightsUnder(all, levelPrefix(0));
        if (!hasTrunk(first))
            m_inputWidth = std::ssize(first.at("head.shift").values);
        const auto add = [&](const Weights &weights, bool isUntouched) {
            if (weights.empty())
                return false;
            m_sharesTrunk = m_sharesTrunk && haveSameTrunk(first, weights);
            m_networks.push_back({makeNetwork(weights, Depth::Head), isUntouched});
            return true;
        };
        for (std::size_t level = 0; add(weightsUnder(all, levelPrefix(level)), false);)
            ++level;
        add(weightsUnder(all, untouchedPrefix), true);
    }

    int shorterSide() const { return m_networks.front().network->shorterSide(); }

    Matrix featuresOf(std::span<const Picture> pictures) const
    {
        if (m_inputWidth > 0)
            throw InputError("this MuCaLe model reads features, not pictures");
        std::vector<Matrix> levels;
        Batch batch;
        for (const LevelNetwork &level : m_networks) {
            if (levels.empty() || !m_sharesTrunk)
                batch = batchOf(*level.network, pictures);
            levels.push_back(level.featuresOf(batch));
        }
        return joinedColumns(levels);
    }

    Matrix featuresOf(const Dataset &dataset, const std::function<SharedMatrix()> &encoded,
                      const std::stop_token &stop) const
    {
        if (m_inputWidth == 0 && !dataset.images)
            throw InputError("this MuCaLe model reads pictures, and {} has none", dataset.name);
        const NetworkInput input = m_inputWidth > 0 ? NetworkInput{encoded()}
                                                    : NetworkInput{.images = dataset.images.get()};
        if (input.features && input.features->cols() != m_inputWidth) {
            throw InputError("this MuCaLe model reads {}, and {} has {}",
                             counted(m_inputWidth, "feature"), dataset.name,
                             input.features->cols());
        }
        Indices rows(dataset.size());
        std::ranges::iota(rows, 0);
        std::vector<Matrix> levels;
        for (const auto part :
             m_networks | std::views::chunk(m_sharesTrunk ? m_networks.size() : 1))
            levels.append_range(levelFeatures(part, input, rows, stop));
        return joinedColumns(levels);
    }

private:
    std::vector<LevelNetwork> m_networks;
    Index m_inputWidth = 0; ///< 0 for pictures.
    bool m_sharesTrunk = true;
};

class FusedExtractor final : public Extractor
{
public:
    explicit FusedExtractor(const Path &file) : m_name(file.filename()), m_file(file) {}

    std::string name() const override { return m_name; }
    std::uint64_t fingerprint() const override
    {
        return m_file.read([](std::string_view bytes) { return hashOf(bytes); });
    }
    int shorterSide() const override { return model()->shorterSide(); }
    std::string arithmetic() const override { return hardware().describe(); }
    Index batchSize() const override { return 8; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        return model()->featuresOf(pictures).cast<float>();
    }

private:
    std::shared_ptr<const FusedModel> model() const
    {
        return m_memo.get({}, [this] {
            return m_file.read([](std::string_view bytes) { return FusedModel(bytes); });
        });
    }

    std::string m_name;
    MappedFile m_file;
    Memo m_memo;
};

} // namespace

std::string levelPrefix(std::size_t level)
{
    return fmt::format("level{}.", level + 1);
}

Weights weightsUnder(const Weights &all, std::string_view prefix)
{
    Weights part;
    for (const auto &[name, array] : all) {
        if (name.starts_with(prefix))
            part[name.substr(prefix.size())] = array;
    }
    return part;
}

void putUnder(Weights &all, std::string_view prefix, const Weights &part)
{
    for (const auto &[name, array] : part)
        all[std::string(prefix) + name] = array;
}

Matrix maxNormalised(const FloatMatrix &rows)
{
    Matrix normalised = rows.cast<double>();
    for (auto row : normalised.rowwise()) {
        if (const double largest = row.cwiseAbs().maxCoeff(); largest > 0)
            row /= largest;
    }
    return normalised;
}

Matrix joinedColumns(std::span<const Matrix> blocks)
{
    Matrix all(blocks.front().rows(), 0);
    for (const Matrix &block : blocks) {
        all.conservativeResize(Eigen::NoChange, all.cols() + block.cols());
        all.rightCols(block.cols()) = block;
    }
    return all;
}

void forEachBatch(const Network &network, const NetworkInput &input, const Indices &rows,
                  const std::function<void(Index, const Batch &)> &body,
                  const std::stop_token &stop)
{
    const auto run = [&](Index first, Index size) {
        const Indices part(rows.begin() + first, rows.begin() + first + size);
        if (!input.images) {
            body(first, {.rows = (*input.features)(part, Eigen::placeholders::all).cast<float>()});
            return;
        }
        std::vector<Picture> pictures;
        for (const Index row : part)
            pictures.push_back(input.images->picture(row, network.shorterSide()));
        body(first, batchOf(network, pictures));
    };
    // Few enough large pictures that Cancel answers quickly.
    forEachBlock(std::ssize(rows), network.shorterSide() > 64 ? 4 : 32, run, stop);
}

Matrix LevelNetwork::featuresOf(const Batch &batch) const
{
    const FloatMatrix hidden = network->infer(batch).hidden;
    return isUntouched ? hidden.cast<double>() : maxNormalised(hidden);
}

std::vector<Matrix> levelFeatures(std::span<const LevelNetwork> networks, const NetworkInput &input,
                                  const Indices &rows, const std::stop_token &stop)
{
    std::vector<Matrix> features(networks.size());
    std::mutex mutex;
    const auto fill = [&](Index first, const Batch &batch) {
        for (std::size_t i = 0; i < networks.size(); ++i) {
            const Matrix part = networks[i].featuresOf(batch);
            const std::scoped_lock lock(mutex);
            features[i].resize(std::ssize(rows), part.cols());
            features[i].middleRows(first, part.rows()) = part;
        }
    };
    forEachBatch(*networks.front().network, input, rows, fill, stop);
    return features;
}

bool isFusedModelFile(const std::string &backbone)
{
    // The arrays' names are at the file's start, in order.
    constexpr std::size_t start = 1 << 18;
    std::error_code ignored;
    return lowerCase(backbone).ends_with(".safetensors")
           && std::filesystem::is_regular_file(backbone, ignored)
           && readFile(backbone, start).contains(fmt::format("\"{}\"", firstArray));
}

std::unique_ptr<Extractor> makeFusedExtractor(const Path &file)
{
    return std::make_unique<FusedExtractor>(file);
}

Matrix fusedFeatures(std::string_view safetensors, const Dataset &dataset,
                     const std::function<SharedMatrix()> &rows, const std::stop_token &stop)
{
    return FusedModel(safetensors).featuresOf(dataset, rows, stop);
}

} // namespace shiftlab
