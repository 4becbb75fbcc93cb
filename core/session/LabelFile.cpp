#include "core/session/LabelFile.h"

#include "core/base/Csv.h"
#include "core/base/FileErrors.h"
#include "core/data/NameIndex.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/Formats.h"
#include "core/data/readers/TextFormats.h"
#include "core/session/RowFinder.h"

#include <ranges>

namespace shiftlab {

namespace {

Labelling labellingIn(const Table &table, const Dataset &dataset)
{
    const NameIndex header(table.header());
    const auto column = [&](std::string_view name) {
        const std::optional<Index> found = header.find(name);
        return found ? table.textsOf(*found) : TextColumn(Strings(table.size()));
    };
    if (!header.find("label") || !(header.find("row") || header.find("name")))
        throw InputError("it needs the column label, and row or name; it has {}",
                         abridged(table.header()));
    const TextColumn labels = column("label");
    const TextColumn rows = column("row");
    const TextColumn names = column("name");
    const TextColumn audits = column("audit");

    const RowFinder finder(dataset);
    Labelling labelling;
    for (Index line = 0; line < table.size(); ++line) {
        const std::string label = classInCell(labels[line], table.decimal);
        if (label.empty())
            continue;
        const Index row = finder.require(rows[line], unguarded(names[line]));
        const std::string &first = labelling.labels.try_emplace(row, label).first->second;
        if (nameKey(first) != nameKey(label))
            throw InputError("it labels row {} both '{}' and '{}'", dataset.fileRow(row), first,
                             label);
        if (std::ranges::contains(shiftlab::names("yes", "true", "1"), nameKey(audits[line])))
            labelling.audit.push_back(row);
    }
    std::ranges::sort(labelling.audit);
    labelling.audit.erase(std::ranges::unique(labelling.audit).begin(), labelling.audit.end());
    return labelling;
}

} // namespace

Labelling readLabelFile(const Path &file, const Dataset &dataset, RunContext &context)
{
    requireReadableFile(file);
    return readingFile(file, [&] {
        const ReadOptions options{.header = Header::Yes};
        return labellingIn(readCsv(*openTextFile(file, options), options, context), dataset);
    });
}

void addLabels(Labelling &labelling, const Labelling &more)
{
    for (const Index row : more.audit) {
        if (!labelling.labels.contains(row) && !labelling.isAudited(row))
            labelling.audit.insert(std::ranges::upper_bound(labelling.audit, row), row);
    }
    for (const auto &[row, label] : more.labels)
        labelling.labels[row] = label;
}

std::string labelsCsv(const Labelling &labelling, const RowIds &rows)
{
    std::string text = csvLine({"row", "name", "label", "audit"});
    for (const auto &[row, label] : labelling.labels)
        text += csvLine({std::to_string(rows.fileRow(row)), rows.name(row), label,
                         labelling.isAudited(row) ? "yes" : "no"});
    return text;
}

std::string questionsCsv(const Indices &asked, const Classified &outcome, const RowIds &rows,
                         bool isAudit)
{
    Strings cells{"row", "name", "predicted", "label", "audit"};
    const std::size_t width = isAudit ? 5 : 4;
    cells.resize(width);
    std::string text = csvLine(cells);
    for (const Index row : asked) {
        const int predicted = isAudit ? noLabel : outcome.predictions.labels[row];
        cells = {std::to_string(rows.fileRow(row)), rows.name(row),
                 predicted == noLabel ? "" : outcome.classNames[predicted], "", "yes"};
        cells.resize(width);
        text += csvLine(cells);
    }
    return text;
}

} // namespace shiftlab
