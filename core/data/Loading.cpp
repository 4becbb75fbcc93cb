#include "core/data/Loading.h"

#include "core/base/FileErrors.h"
#include "core/data/Example.h"
#include "core/data/ExpectedColumns.h"
#include "core/data/Source.h"
#include "core/data/images/Extraction.h"
#include "core/data/images/OnnxOptions.h"

#include <ranges>

namespace shiftlab {
namespace {

void requireOneDomain(const Strings &domains)
{
    if (domains.size() > 1) {
        throw InputError("it holds the domains {}; choose one, as in FILE:domain={}",
                         abridged(domains), domains.front());
    }
}

std::vector<Dataset> extractDomains(const Source &source, Parameters options, bool single,
                                    RunContext &context, const NetworkFactory &networks)
{
    const std::vector<ImageListing> listings = source.listImages(context.stop());
    if (single)
        requireOneDomain(listings | std::views::transform(&ImageListing::domain)
                         | std::ranges::to<Strings>());
    const std::string backbone = source.options().backbone.empty() ? std::string(defaultBackbone)
                                                                   : source.options().backbone;
    options["backbone"] = backbone;
    const Strings earlierNotes = std::exchange(context.log().notes, {});
    const auto extractor = makeExtractor(backboneArgumentOf(options), networks, context);
    const Strings notes = std::exchange(context.log().notes, earlierNotes);

    std::vector<Dataset> datasets;
    for (const ImageListing &listing : listings) {
        datasets.push_back(extractDataset(listing, *extractor, context, source.options()));
        datasets.back().notes.append_range(notes);
        datasets.back().reading = {{"backbone", backbone}, {"domain", listing.domain}};
    }
    return datasets;
}

std::vector<Dataset> readDomains(const DatasetOrigin &origin, bool single, RunContext &context,
                                 const NetworkFactory &networks)
{
    Source source(origin);
    std::vector<Dataset> datasets =
        source.holdsImages() ? extractDomains(source, origin.options, single, context, networks)
                             : source.readFeatures(context);
    Strings domains;
    for (Dataset &dataset : datasets) {
        DatasetOrigin own = origin;
        own.options["domain"] = domains.emplace_back(dataset.reading["domain"]);
        own.options["backbone"] = dataset.reading["backbone"];
        own.options =
            readOptionsSchema().changed(readOptionsSchema().resolve(own.options, "dataset"));
        dataset.origin = anchored(own);
        dataset.name = datasetName(dataset.origin);
    }
    if (single)
        requireOneDomain(domains);
    return datasets;
}

std::vector<Dataset> load(const DatasetOrigin &origin, bool single, RunContext &context,
                          const NetworkFactory &networks)
{
    context.report(0, "reading " + origin.path.filename().string());
    const bool example = isExample(origin.path);
    if (std::error_code ignored; !example && !is_directory(origin.path, ignored))
        requireReadableFile(origin.path);
    const FileWatch watch(origin.path);
    std::vector<Dataset> datasets;
    try {
        if (example) {
            datasets.push_back(drawExample(origin.path));
            datasets.back().origin = {origin.path};
        } else {
            datasets = readDomains(anchored(origin), single, context, networks);
        }
        for (Dataset &dataset : datasets)
            dataset = sealed(std::move(dataset));
    } catch (const Cancelled &) {
        throw;
    } catch (const AmbiguousTable &error) {
        throw AmbiguousTable("{}: {}", origin.path.string(), error.what());
    } catch (const std::exception &error) {
        watch.requireUnchanged();
        throw InputError("{}: {}", origin.path.string(), messageOf(error));
    }
    watch.requireUnchanged();
    return datasets;
}

/// The datasets of several origins, each of which may guide the reading of the others.
class JointLoad
{
public:
    JointLoad(const std::vector<SharedDataset> &beside, bool oneEach, RunContext &context,
              const NetworkFactory &networks)
        : m_beside(beside), m_oneEach(oneEach), m_context(context), m_networks(networks)
    {
    }

    std::vector<std::vector<Dataset>> run(const std::vector<DatasetOrigin> &origins)
    {
        m_loaded.resize(origins.size());
        std::map<std::size_t, std::exception_ptr> failures;
        for (std::size_t i = 0; i < origins.size(); ++i) {
            try {
                m_loaded[i] = load(origins[i], m_oneEach, m_context, m_networks);
            } catch (const AmbiguousTable &) {
                failures[i] = std::current_exception();
            }
        }
        for (const auto &[i, failure] : failures) {
            DatasetOrigin origin = origins[i];
            for (const Dataset *guide : guidesFor(i))
                origin = guide->hasLabels() ? expecting(origin, guide->columns) : origin;
            if (origin == origins[i])
                std::rethrow_exception(failure);
            m_loaded[i] = load(origin, m_oneEach, m_context, m_networks);
        }
        // A file that gives up its guessed labels no longer guides the others, so that goes first.
        for (const bool labelled : {true, false}) {
            for (std::size_t i = 0; i < origins.size(); ++i) {
                for (Dataset &dataset : m_loaded[i]) {
                    if (dataset.hasLabels() == labelled)
                        follow(dataset, guidesFor(i));
                }
            }
        }
        return std::move(m_loaded);
    }

private:
    std::vector<const Dataset *> guidesFor(std::size_t origin) const
    {
        std::vector<const Dataset *> guides;
        guides.reserve(m_beside.size() + m_loaded.size());
        for (const SharedDataset &dataset : m_beside)
            guides.push_back(dataset.get());
        for (std::size_t i = 0; i < m_loaded.size(); ++i) {
            for (std::size_t k = 0; i != origin && k < m_loaded[i].size(); ++k)
                guides.push_back(&m_loaded[i][k]);
        }
        return guides;
    }

    void follow(Dataset &dataset, const std::vector<const Dataset *> &guides)
    {
        for (const Dataset *guide : guides) {
            const auto origin = agreeingOrigin(dataset, *guide);
            try {
                if (origin)
                    dataset = loadDataset(*origin, m_context, m_networks);
            } catch (const InputError &error) {
                // The two may be unrelated tables that only share a heading.
                dataset.notes.push_back(
                    fmt::format("it cannot be read like {} ({})", guide->name, error.what()));
            }
        }
    }

    const std::vector<SharedDataset> &m_beside;
    bool m_oneEach;
    RunContext &m_context;
    const NetworkFactory &m_networks;
    std::vector<std::vector<Dataset>> m_loaded;
};

} // namespace

std::vector<std::vector<Dataset>> loadTogether(const std::vector<DatasetOrigin> &origins,
                                               const std::vector<SharedDataset> &beside,
                                               bool oneEach, RunContext &context,
                                               const NetworkFactory &networks)
{
    return JointLoad(beside, oneEach, context, networks).run(origins);
}

std::vector<Dataset> loadDomains(const DatasetOrigin &origin, RunContext &context,
                                 const NetworkFactory &networks)
{
    return load(origin, false, context, networks);
}

Dataset loadDataset(const DatasetOrigin &origin, RunContext &context,
                    const NetworkFactory &networks)
{
    return std::move(load(origin, true, context, networks).front());
}

} // namespace shiftlab
