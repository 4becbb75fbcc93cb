#include "core/deep/Inputs.h"

#include "core/base/Threads.h"

#include <atomic>
#include <set>
#include <thread>

namespace shiftlab {
namespace {

constexpr Index blockRows = 8;

Crop cropFor(const Draw &draw, bool flip)
{
    if (draw.epoch == 0)
        return {};
    Random random(draw.row, draw.epoch);
    return {random.uniform(1, 1.3), random.uniform(), random.uniform(),
            flip && draw.epoch % 2 == 1};
}

/// parallelFor(), telling `progress` as tasks end.
void parallelWithProgress(Index count, const std::function<void(Index)> &body,
                          const ProgressSink &progress, const std::stop_token &stop)
{
    std::mutex mutex;
    Index done = 0;
    const auto step = [&](Index task) {
        body(task);
        const std::scoped_lock lock(mutex);
        if (progress)
            progress({double(++done) / double(count)});
    };
    parallelFor(count, step, stop);
}

} // namespace

FeatureInputs::FeatureInputs(const Matrix &rows, const Transform &standardise)
    : m_rows(standardise.inSinglePrecision(rows))
{
}

void FeatureInputs::append(const std::vector<Draw> &draws, Batch &batch) const
{
    Index next = batch.rows.rows();
    batch.rows.conservativeResize(next + std::ssize(draws), m_rows.cols());
    for (const Draw &draw : draws)
        batch.rows.row(next++) = m_rows.row(draw.row);
}

PictureInputs::PictureInputs(const ImageSet &images, const Network &network,
                             const Augmentation &augmentation, const Memo &memo,
                             const std::string &key, std::stop_token stop)
    : m_images(images),
      m_network(network),
      m_augmentation(augmentation),
      m_memo(memo),
      m_key(fmt::format("{} {}", key, augmentation.flip)),
      m_stop(std::move(stop))
{
}

void PictureInputs::append(const std::vector<Draw> &draws, Batch &batch) const
{
    if (m_augmentation.crops > 0) {
        for (const auto &[row, epoch] : draws)
            batch.pictures.push_back(
                kept({row - row % blockRows, epoch % m_augmentation.crops})->at(row % blockRows));
        return;
    }
    const Index before = std::ssize(batch.pictures);
    batch.pictures.resize(before + draws.size());
    forEachBlock(std::ssize(draws), blockRows, [&](Index first, Index size) {
        std::ranges::move(freeze(std::span(draws).subspan(first, size)),
                          batch.pictures.begin() + before + first);
    });
}

void PictureInputs::prepare(const Indices &rows, Index epochs, const ProgressSink &progress) const
{
    // Each thread has its own order, so runs that need the same blocks share the work, not a queue.
    const std::vector<Draw> blocks = blocksFor(rows, epochs);
    const Indices order = Random(std::hash<std::thread::id>()(std::this_thread::get_id()))
                              .permutation(std::ssize(blocks));
    parallelWithProgress(
        std::ssize(blocks), [&](Index i) { kept(blocks[order[i]]); }, progress, m_stop);
}

double PictureInputs::preparedBytes(const Indices &rows, Index epochs) const
{
    const Draw first;
    return double(freeze({&first, 1}).front().bytes) * blockRows
           * double(blocksFor(rows, epochs).size());
}

Outputs PictureInputs::outputs(Index count, const ProgressSink &progress) const
{
    count = std::min(count, m_images.size());
    const auto outputsOf = [&](Index block) {
        const Draw centres{block * blockRows, 0};
        const auto known = m_memo.find<Block>(keyOf(centres));
        return m_network.infer({.pictures = known ? *known : freezeBlock(centres)});
    };
    const Outputs first = outputsOf(0);
    Outputs all{FloatMatrix(count, first.hidden.cols()), FloatMatrix(count, first.logits.cols())};
    const auto fill = [&](Index block) {
        const Outputs part = block == 0 ? first : outputsOf(block);
        const Index size = std::min(blockRows, count - block * blockRows);
        all.hidden.middleRows(block * blockRows, size) = part.hidden.topRows(size);
        all.logits.middleRows(block * blockRows, size) = part.logits.topRows(size);
    };
    parallelWithProgress((count + blockRows - 1) / blockRows, fill, progress, m_stop);
    return all;
}

std::vector<Draw> PictureInputs::blocksFor(const Indices &rows, Index epochs) const
{
    std::set<Index> firstRows;
    for (const Index row : rows)
        firstRows.insert(row - row % blockRows);
    std::vector<Draw> blocks;
    for (Index crop = 0; crop < std::min<Index>(epochs, m_augmentation.crops); ++crop) {
        for (const Index row : firstRows)
            blocks.push_back({row, crop});
    }
    return blocks;
}

std::string PictureInputs::keyOf(const Draw &block) const
{
    return fmt::format("{} {} {}", m_key, block.row, block.epoch);
}

std::shared_ptr<const PictureInputs::Block> PictureInputs::kept(const Draw &block) const
{
    return m_memo.get(keyOf(block), [&] { return freezeBlock(block); });
}

PictureInputs::Block PictureInputs::freezeBlock(const Draw &block) const
{
    std::vector<Draw> draws;
    for (Index row = block.row; row < std::min(block.row + blockRows, m_images.size()); ++row)
        draws.push_back({row, block.epoch});
    return freeze(draws);
}

PictureInputs::Block PictureInputs::freeze(std::span<const Draw> draws) const
{
    std::vector<Picture> pictures;
    std::vector<Crop> crops;
    for (const Draw &draw : draws) {
        pictures.push_back(m_images.picture(draw.row, m_network.shorterSide()));
        crops.push_back(cropFor(draw, m_augmentation.flip));
    }
    return m_network.freeze(pictures, crops);
}

} // namespace shiftlab
