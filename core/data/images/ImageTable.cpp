// An image list with a header, which may have any further columns.
#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TableLayout.h"
#include "core/data/readers/TextFormats.h"

namespace shiftlab {
namespace {

/// A table with more columns of numbers than this holds features, whatever else it has.
constexpr Index mostNumbersInAList = 16;

/// A quick look that spares most tables the search for their header.
bool mentionsAnImage(std::string_view line)
{
    for (auto dot = line.find('.'); dot != std::string_view::npos; dot = line.find('.', dot + 1)) {
        const std::string_view ending = line.substr(dot, 6);
        if (isImageName(ending.substr(0, ending.find_first_of(" \t,;|\""))))
            return true;
    }
    return false;
}

std::string withSlashes(std::string path)
{
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::optional<std::size_t> pictureColumn(const TableLayout &layout)
{
    for (std::size_t column = 0; column < layout.width(); ++column) {
        const auto isPicture = [&](const Strings &row) { return isImageName(row[column]); };
        if (2 * std::ranges::count_if(layout.sample, isPicture) > std::ssize(layout.sample))
            return column;
    }
    return std::nullopt;
}

std::optional<TableLayout> layoutOfStart(const TextFile &file, const ReadOptions &options)
{
    constexpr std::size_t linesToTry = 60;
    const TextLines lines = file.records({}, linesToTry);
    if (lines.empty()
        || (!mentionsAnImage(lines.back().text) && !mentionsAnImage(lines[lines.size() / 2].text)))
        return std::nullopt;
    try {
        return findTableLayout(lines, options);
    } catch (const InputError &) {
        return std::nullopt; // It may still be a plain list.
    }
}

} // namespace

std::optional<bool> listsImagesByHeader(const TextFile &file, const Path &path,
                                        const ReadOptions &options)
{
    const auto layout = layoutOfStart(file, options);
    if (!layout || !layout->hasHeader || layout->width() < 2 || layout->dialect.separator == ' ')
        return std::nullopt;
    const auto pictures = pictureColumn(*layout);
    if (!pictures || isImageName(layout->header[*pictures]))
        return std::nullopt;

    Index numeric = 0;
    for (std::size_t column = 0; column < layout->width(); ++column) {
        const std::string &heading = layout->header[column];
        const FieldRole role = parseFieldName(heading).role;
        const auto isNumber = [&](const Strings &row) {
            return numberInCell(row[column], layout->dialect.decimal).has_value();
        };
        numeric += (role == FieldRole::Unknown || role == FieldRole::Features) && !heading.empty()
                   && heading != options.labels && std::ranges::any_of(layout->sample, isNumber);
    }
    if (!options.features.empty() || numeric > mostNumbersInAList)
        return false;
    if (numeric == 0 || layout->width() == 2 || !options.backbone.empty())
        return true;
    // With images=, a table of features shows its pictures.
    const auto isThere = [&](const Strings &row) {
        std::error_code ignored;
        return exists(path.parent_path() / withSlashes(row[*pictures]), ignored);
    };
    return options.images.empty() && std::ranges::any_of(layout->sample, isThere);
}

std::vector<ImageListing> readImageTable(const TextFile &file, const Path &path,
                                         const ReadOptions &options, const std::stop_token &stop)
{
    const std::size_t pictures = pictureColumn(layoutOfStart(file, options).value()).value();
    ReadOptions own = options;
    own.expect.clear();
    own.labels = options.labelFile.empty() ? options.labels : noneOption;
    RunContext context(stop, {});
    Table table = readCsv(file, own, context);
    table.columns.at(pictures).role = FieldRole::Names;
    own.names.clear();
    if (TableColumn &other = table.columns[pictures == 0 ? 1 : 0];
        table.width() == 2 && parseFieldName(other.name).role == FieldRole::Unknown
        && hintOf(other.name) == HeadingHint::None)
        other.role = FieldRole::Labels;
    const Index rows = table.size();
    const bool further = table.width() > 2;
    Samples all = annotationsOf(std::move(table), own);
    all.features.resize(rows, 0);
    if (further)
        all.notes.emplace_back("it is read as a list of images; to use its columns as the "
                               "features, add features=COLUMNS");

    std::vector<ImageListing> listings;
    for (Samples &part : splitByDomain(std::move(all), options.domain)) {
        ImageListing &listing = listings.emplace_back(part.reading["domain"]);
        for (Index row = 0; row < std::ssize(part.names); ++row) {
            listing.names.push_back(withSlashes(part.names[row]));
            if (!part.classes.empty())
                listing.classes.push_back(part.classes[row]);
        }
        listing.notes = part.notes;
        listing.fileRows = part.fileRows;
        listing.files = findListedFiles(listing.names, path, options, stop);
    }
    return listings;
}

} // namespace shiftlab
