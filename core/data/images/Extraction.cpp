#include "core/data/images/Extraction.h"

#include "core/base/Environment.h"
#include "core/base/Hash.h"
#include "core/base/Threads.h"
#include "core/data/Samples.h"
#include "core/data/images/Descriptors.h"
#include "core/data/images/FeatureCache.h"
#include "core/data/images/ImageFiles.h"

#include <mutex>

namespace shiftlab {
namespace {

struct Descriptor
{
    std::string_view name;
    RowVector (*describe)(const Picture &);
};

constexpr std::array descriptors{
    Descriptor{"hog", [](const Picture &picture) { return gradientHistograms(picture, 8); }},
    Descriptor{"colour-histogram", colourHistogram}};

class DescriptorExtractor final : public Extractor
{
public:
    explicit DescriptorExtractor(const Descriptor &descriptor) : m_descriptor(descriptor) {}

    std::string name() const override { return std::string(m_descriptor.name); }
    std::uint64_t fingerprint() const override { return hashOf(m_descriptor.name); }
    int shorterSide() const override { return 64; }
    Index batchSize() const override { return 8; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        FloatMatrix rows;
        for (Index i = 0; i < std::ssize(pictures); ++i) {
            const RowVector values = m_descriptor.describe(pictures[i]);
            rows.conservativeResize(std::ssize(pictures), values.size());
            rows.row(i) = values.cast<float>();
        }
        return rows;
    }

private:
    Descriptor m_descriptor;
};

class Extraction
{
public:
    Extraction(const ImageListing &listing, const Extractor &extractor, RunContext &context,
               const ReadOptions &options)
        : m_listing(listing),
          m_options(options),
          m_extractor(extractor),
          m_context(context),
          m_cache(hashOf(extractor.arithmetic(), extractor.fingerprint())),
          m_hashes(listing.files.size()),
          m_failures(listing.files.size())
    {
    }

    Dataset run()
    {
        forEachBlock(
            std::ssize(m_hashes), m_extractor.batchSize(),
            [&](Index first, Index size) { runBatch(first, size); }, m_context.stop());
        return dataset();
    }

private:
    void runBatch(Index first, Index size)
    {
        Indices rows;
        std::vector<std::uint64_t> hashes;
        std::vector<Picture> pictures;
        for (Index row = first; row < first + size; ++row) {
            throwIfCancelled(m_context.stop());
            if (auto picture = pictureUnlessCached(row)) {
                rows.push_back(row);
                hashes.push_back(m_hashes[row]);
                pictures.push_back(std::move(*picture));
            }
        }
        const FloatMatrix features = rows.empty() ? FloatMatrix() : m_extractor.extract(pictures);
        for (Index i = 0; i < std::ssize(rows); ++i)
            keep(rows[i], std::span(features.row(i).data(), features.cols()));

        const std::scoped_lock lock(m_mutex);
        if (!rows.empty() && !m_cache.store(hashes, features))
            m_cacheFailed = true;
        m_done += size;
        m_context.report(
            double(m_done) / double(m_hashes.size()),
            fmt::format("{}: {} of {} images", m_extractor.name(), m_done, m_hashes.size()));
    }

    /// Decodes a picture whose range or bands may call for a choice, even if it is cached. The
    /// choice becomes a note, and part of the picture's hash.
    std::optional<Picture> pictureWithRemarks(std::string_view bytes, std::uint64_t &hash)
    {
        if (m_options.hasOldRules() || !mayNeedRules(bytes))
            return std::nullopt;
        auto [picture, remarks] =
            decodeWithRemarks(bytes, m_extractor.shorterSide(), pictureRulesOf(m_options));
        const std::scoped_lock lock(m_mutex);
        for (const std::string &remark : remarks) {
            hash = hashOf(remark, hash);
            ++m_remarks[remark];
        }
        return std::move(picture);
    }

    void noteRemarks(Strings &notes) const
    {
        Index ranges = 0;
        for (const auto &[remark, count] : m_remarks) {
            notes.push_back(fmt::format("in {}, {}", counted(count, "picture"), remark));
            ranges += remark.ends_with("white") ? count : 0;
        }
        if (ranges > 0 && m_options.white == 0)
            notes.emplace_back("each picture's brightest pixel gave its range; to give all one "
                               "range, add white=VALUE");
    }

    std::optional<Picture> pictureUnlessCached(Index row)
    {
        std::span<const float> cached;
        try {
            if (m_listing.files[row].empty())
                throw InputError("there is no such image");
            const std::string bytes = readFile(m_listing.files[row]);
            m_hashes[row] = hashOf(bytes);
            auto picture = pictureWithRemarks(bytes, m_hashes[row]);
            cached = m_cache.find(m_hashes[row]);
            if (cached.empty())
                return picture ? std::move(picture)
                               : decodePicture(bytes, m_extractor.shorterSide(),
                                               pictureRulesOf(m_options));
        } catch (const InputError &error) {
            const std::string_view reason = error.what();
            const std::string path = m_listing.files[row].string() + ": ";
            m_failures[row] = reason.substr(reason.starts_with(path) ? path.size() : 0);
            return std::nullopt;
        }
        keep(row, cached);
        return std::nullopt;
    }

    void keep(Index row, std::span<const float> values)
    {
        std::call_once(m_allocated, [&] {
            m_features = allocateFeatures(std::ssize(m_hashes), std::ssize(values));
        });
        if (std::ssize(values) != m_features.cols())
            throw InputError("{} gives pictures different numbers of features", m_extractor.name());
        std::ranges::copy(values, m_features.row(row).data());
    }

    Dataset dataset()
    {
        Samples samples{.representation = m_extractor.name(), .notes = m_listing.notes};
        std::vector<Path> files;
        std::uint64_t hash = m_extractor.fingerprint();
        Strings unreadable;
        for (Index row = 0; row < std::ssize(m_hashes); ++row) {
            if (!m_failures[row].empty()) {
                unreadable.push_back(fmt::format("{} ({})", m_listing.names[row], m_failures[row]));
                continue;
            }
            m_features.row(std::ssize(files)) = m_features.row(row);
            files.push_back(m_listing.files[row]);
            samples.fileRows.push_back(m_listing.fileRows.empty() ? row : m_listing.fileRows[row]);
            samples.names.push_back(m_listing.names[row]);
            if (!m_listing.classes.empty())
                samples.classes.add(m_listing.classes[row]);
            hash = hashOf(bytesOf<std::uint64_t>({&m_hashes[row], 1}), hash);
        }
        if (files.empty())
            throw InputError("no image can be read: {}", abridged(unreadable, 2));
        if (!unreadable.empty()) {
            samples.notes.push_back(fmt::format("{} left out: {}",
                                                counted(std::ssize(unreadable), "unreadable image"),
                                                abridged(unreadable, 100)));
        }
        if (unreadable.empty() && m_listing.fileRows.empty())
            samples.fileRows.clear();
        noteRemarks(samples.notes);
        if (m_cacheFailed)
            samples.notes.push_back("the features could not be cached in "
                                    + cacheFolder().string());
        m_features.conservativeResize(std::ssize(files), Eigen::NoChange);
        samples.features = std::move(m_features);

        Dataset dataset = datasetOf(std::move(samples), m_options);
        dataset.images = std::make_shared<ImageFiles>(std::move(files), pictureRulesOf(m_options));
        dataset.contentHash = hash;
        return dataset;
    }

    const ImageListing &m_listing;
    const ReadOptions &m_options;
    const Extractor &m_extractor;
    RunContext &m_context;
    FeatureCache m_cache;

    // Only the thread that runs a batch touches its rows of these.
    std::vector<std::uint64_t> m_hashes;
    Strings m_failures;
    Matrix m_features;
    std::once_flag m_allocated;

    std::mutex m_mutex; ///< For the context, writing to the cache, and the members below.
    Index m_done = 0;
    bool m_cacheFailed = false;
    std::map<std::string, Index> m_remarks; ///< How many pictures each one concerns.
};

} // namespace

Strings descriptorNames()
{
    Strings all;
    for (const Descriptor &descriptor : descriptors)
        all.emplace_back(descriptor.name);
    return all;
}

std::unique_ptr<Extractor> makeExtractor(const std::string &backbone,
                                         const NetworkFactory &networks, RunContext &context)
{
    const auto found = std::ranges::find(descriptors, backbone, &Descriptor::name);
    if (found != descriptors.end())
        return std::make_unique<DescriptorExtractor>(*found);
    if (!networks)
        throw InputError("the backbone must be one of {}, not '{}'", joined(descriptorNames()),
                         backbone);
    return networks(backbone, context);
}

Dataset extractDataset(const ImageListing &listing, const Extractor &extractor, RunContext &context,
                       const ReadOptions &options)
{
    return Extraction(listing, extractor, context, options).run();
}

} // namespace shiftlab
