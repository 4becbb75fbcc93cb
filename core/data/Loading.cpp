#include "core/data/Loading.h"

#include "core/base/FileErrors.h"
#include "core/data/Example.h"
#include "core/data/Source.h"
#include "core/data/images/Extraction.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

void requireOneDomain(const Strings &domains)
{
    if (domains.size() > 1) {
        throw InputError("it holds the domains {}; choose one, as in FILE:domain={}",
                         abridged(domains), domains.front());
    }
}

std::vector<Dataset> extractDomains(const Source &source, bool single, RunContext &context,
                                    const NetworkFactory &networks)
{
    const std::vector<ImageListing> listings = source.listImages(context.stop());
    if (single)
        requireOneDomain(listings | std::views::transform(&ImageListing::domain)
                         | std::ranges::to<Strings>());
    std::string backbone = source.options().backbone;
    backbone = backbone.empty() ? defaultBackbone : backbone;
    const auto extractor = makeExtractor(backbone, networks, context);
    std::vector<Dataset> datasets;
    for (const ImageListing &listing : listings) {
        datasets.push_back(extractDataset(listing, *extractor, context));
        datasets.back().reading = {{"backbone", backbone}, {"domain", listing.domain}};
    }
    return datasets;
}

std::vector<Dataset> readDomains(const DatasetOrigin &origin, bool single, RunContext &context,
                                 const NetworkFactory &networks)
{
    Source source(origin);
    std::vector<Dataset> datasets = source.holdsImages()
                                        ? extractDomains(source, single, context, networks)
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
    } catch (const std::exception &error) {
        watch.requireUnchanged();
        throw InputError("{}: {}", origin.path.string(), messageOf(error));
    }
    watch.requireUnchanged();
    return datasets;
}

/// Empty for anything but a table that opens.
Strings headingsOf(const DatasetOrigin &origin)
{
    if (const auto order = origin.options.find("order"); order != origin.options.end())
        return split(order->second, '+') | std::ranges::to<Strings>();
    try {
        if (is_directory(origin.path) || lowerCase(origin.path.extension().string()) == ".mat")
            return {};
        const Source source(anchored(origin));
        return source.kind() == SourceKind::Table ? source.fieldNames() : Strings();
    } catch (const std::runtime_error &) {
        return {};
    }
}

Strings sharedWith(Strings headings, const Strings &others)
{
    const std::set<std::string_view> present(others.begin(), others.end());
    std::erase_if(headings, [&](const std::string &heading) { return !present.contains(heading); });
    return headings;
}

} // namespace

DatasetOrigin withColumnOrderOf(DatasetOrigin origin, const std::vector<DatasetOrigin> &others)
{
    const Strings own = others.empty() ? Strings() : headingsOf(origin);
    for (std::size_t i = 0; !own.empty() && i < others.size(); ++i) {
        const Strings theirs = headingsOf(others[i]);
        const Strings shared = sharedWith(own, theirs);
        if (2 * shared.size() < own.size())
            continue;
        if (shared != sharedWith(theirs, own))
            origin.options["order"] = joined(theirs, "+");
        break;
    }
    return origin;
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
