#include "core/data/Preview.h"

#include "core/data/Origin.h"
#include "core/data/Source.h"
#include "core/data/images/ImageFiles.h"

namespace shiftlab {
namespace {

constexpr Index rowsShown = 40;
constexpr Index columnsShown = 12;
constexpr int pictureSide = 48;

Strings optionKeysFor(SourceKind kind)
{
    constexpr auto keys = names( // In the order of SourceKind.
        "features labels samples names domains domain missing label-file name-file images",
        "features labels samples names domains domain ignore missing header separator decimal "
        "encoding label-file name-file images",
        "labels width first-index missing encoding label-file name-file images",
        "features labels names domains domain ignore missing encoding label-file name-file images",
        "backbone images labels encoding label-file", "backbone labels domains domain label-file");
    const auto list = split(keys.at(std::size_t(kind)), ' ');
    return {list.begin(), list.end()};
}

DomainPreview previewOf(Dataset dataset, DatasetOrigin origin, const std::stop_token &stop)
{
    DomainPreview preview{
        .size = dataset.size(), .width = dataset.width(), .classSizes = dataset.classSizes()};
    const Index rows = std::min(preview.size, rowsShown);
    for (Index row = 0; dataset.images && row < rows; ++row) {
        throwIfCancelled(stop);
        try {
            preview.pictures.push_back(dataset.images->picture(row, pictureSide));
        } catch (const InputError &) {
            preview.pictures.emplace_back();
        }
    }
    origin.options["domain"] = dataset.reading["domain"];
    dataset.name = datasetName(origin);
    dataset.features =
        Matrix(dataset.features.topLeftCorner(rows, std::min(preview.width, columnsShown)));
    preview.head = std::move(dataset);
    return preview;
}

std::vector<Dataset> withoutExtraction(Source &source, RunContext &context)
{
    std::vector<Dataset> datasets;
    if (!source.holdsImages()) {
        for (Dataset &dataset : source.readFeatures(context))
            datasets.push_back(sealed(std::move(dataset)));
        return datasets;
    }
    for (const ImageListing &listing : source.listImages(context.stop())) {
        datasets.push_back(datasetOf({.features = Matrix(listing.files.size(), 0),
                                      .classes = listing.classes,
                                      .names = listing.names,
                                      .notes = listing.notes,
                                      .reading = {{"domain", listing.domain}}}));
        datasets.back().images = std::make_shared<ImageFiles>(listing.files);
    }
    return datasets;
}

} // namespace

Preview previewOf(const DatasetOrigin &origin, RunContext &context)
{
    context.report(0, "reading " + origin.path.filename().string());
    Preview preview{.optionKeys = {"encoding"}}; // All that can help a file that does not open.
    try {
        const DatasetOrigin full = anchored(origin);
        Source source(full);
        preview.optionKeys = optionKeysFor(source.kind());
        preview.fields = source.fieldNames();
        for (Dataset &dataset : withoutExtraction(source, context))
            preview.domains.push_back(previewOf(std::move(dataset), full, context.stop()));
    } catch (const std::exception &error) {
        throwIfCancelled(context.stop());
        preview.problem = messageOf(error);
    }
    return preview;
}

} // namespace shiftlab
