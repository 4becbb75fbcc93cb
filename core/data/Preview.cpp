#include "core/data/Preview.h"

#include "core/data/Agreement.h"
#include "core/data/ExpectedColumns.h"
#include "core/data/Origin.h"
#include "core/data/Source.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/readers/Workbook.h"

namespace shiftlab {
namespace {

constexpr Index rowsShown = 40;
constexpr Index columnsShown = 40;
constexpr int pictureSide = 48;

std::string_view optionKeysFor(SourceKind kind)
{
    switch (kind) {
    case SourceKind::Arrays:
        return "features labels samples names domains domain missing unlabelled label-file "
               "name-file images";
    case SourceKind::AnnData:
    case SourceKind::Parquet:
    case SourceKind::Arff:
        return "features labels names domains domain missing unlabelled match-case label-file "
               "name-file images";
    case SourceKind::Table:
        return "features labels samples names domains domain ignore missing unlabelled match-case "
               "header "
               "separator decimal date-order encoding label-file name-file images";
    case SourceKind::Libsvm:
        return "labels width first-index missing unlabelled encoding label-file name-file images";
    case SourceKind::ImageList:
        return "backbone images labels unlabelled encoding label-file white";
    case SourceKind::ImageTable:
        return "backbone images features labels domains domain unlabelled encoding label-file "
               "white";
    case SourceKind::ImageFolder:
        break;
    }
    return "backbone labels domains domain match-case label-file white";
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
                                      .reading = {{"domain", listing.domain}}},
                                     source.options()));
        datasets.back().images =
            std::make_shared<ImageFiles>(listing.files, pictureRulesOf(source.options()));
    }
    return datasets;
}

/// Fills in as much as can be known before a fault stops it.
void read(Preview &preview, const DatasetOrigin &origin, const std::vector<SharedDataset> &beside,
          RunContext &context)
{
    if (isWorkbook(origin.path)) {
        preview.sheets = sheetNames(origin.path);
        preview.optionKeys = {"sheet"};
    }
    Source source(origin);
    const auto keys = split(optionKeysFor(source.kind()), ' ');
    preview.optionKeys.assign(keys.begin(), keys.end());
    if (isWorkbook(origin.path)) {
        std::erase(preview.optionKeys, "separator");
        std::ranges::replace(preview.optionKeys, std::string("encoding"), std::string("sheet"));
    }
    preview.fields = source.fieldNames();
    std::vector<Dataset> datasets = withoutExtraction(source, context);
    datasets.front().origin = origin;
    for (const SharedDataset &guide : beside) {
        if (const auto agreeing = agreeingOrigin(datasets.front(), *guide))
            return read(preview, *agreeing, beside, context);
    }
    preview.columns = source.fileColumns();
    for (Dataset &dataset : datasets)
        preview.domains.push_back(previewOf(std::move(dataset), origin, context.stop()));
}

} // namespace

Preview previewOf(const DatasetOrigin &origin, RunContext &context,
                  const std::vector<SharedDataset> &beside)
{
    context.report(0, "reading " + origin.path.filename().string());
    Preview preview{.optionKeys = {"encoding"}}; // No other option helps a file that does not open.
    try {
        try {
            read(preview, anchored(origin), beside, context);
        } catch (const AmbiguousTable &) {
            DatasetOrigin guided = anchored(origin);
            for (const SharedDataset &guide : beside)
                guided = guide->hasLabels() ? expecting(guided, guide->columns) : guided;
            if (guided == anchored(origin))
                throw;
            read(preview, guided, {}, context);
        }
    } catch (const std::exception &error) {
        throwIfCancelled(context.stop());
        preview.problem = messageOf(error);
    }
    return preview;
}

bool mayBeSettledBy(const Preview &preview, const std::vector<SharedDataset> &beside)
{
    return std::ranges::any_of(beside, [&](const SharedDataset &guide) {
        return preview.domains.empty() || agreeingOrigin(preview.domains.front().head, *guide);
    });
}

} // namespace shiftlab
