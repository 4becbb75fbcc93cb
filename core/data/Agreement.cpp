#include "core/data/Agreement.h"

#include "core/data/CellText.h"
#include "core/data/ExpectedColumns.h"
#include "core/data/NameIndex.h"
#include "core/data/ReadOptions.h"
#include "core/data/readers/FieldRole.h"

#include <cmath>

namespace shiftlab {
namespace {

std::string valueOf(const Parameters &values, std::string_view key)
{
    const auto found = values.find(key);
    return found == values.end() ? "" : found->second;
}

/// The column that the reader chose for a role, where no option did.
std::string guessed(const Dataset &dataset, std::string_view key)
{
    return dataset.origin.options.contains(key) ? "" : valueOf(dataset.reading, key);
}

/// Numbers such as 1, 2, 3 and answers such as yes, no can be part of another file's categories.
bool couldBeCategories(const Dataset &dataset, Index column)
{
    const auto isCode = [](double value) {
        return std::isnan(value) || value == std::round(value);
    };
    const ColumnType type = dataset.columns[column].type;
    // A preview holds only the first features.
    return type == ColumnType::YesNo
           || (type == ColumnType::Number && column < dataset.width()
               && std::ranges::all_of(dataset.features.col(column), isCode));
}

/// The guide's features that the dataset does not have as features of a matching type.
std::vector<Column> disputedColumns(const Dataset &dataset, const Dataset &guide)
{
    // A few rows say little about whether a column is an id. Labels give a file no further say
    // over a labelled one, so that a target's labels cannot change the source's features.
    const std::string labels = guessed(dataset, "labels");
    const NameIndex guideNames(columnNames(guide.columns));
    const bool losesLabels = guide.hasLabels() && !labels.empty() && guideNames.find(labels);
    Strings unused{losesLabels ? labels : ""};
    if (!dataset.hasLabels() || losesLabels || guide.size() >= dataset.size()) {
        unused.push_back(guessed(dataset, "names"));
        for (const LeftOutColumn &column : dataset.leftOut)
            unused.push_back(column.name);
    }
    std::vector<Column> disputed;
    for (const std::string &name : unused) {
        if (const auto found = guideNames.find(name))
            disputed.push_back(guide.columns[*found]);
    }
    for (Index column = 0; column < std::ssize(dataset.columns); ++column) {
        const auto found = guideNames.find(dataset.columns[column].name);
        if (found && guide.columns[*found].type == ColumnType::Category
            && couldBeCategories(dataset, column))
            disputed.push_back(guide.columns[*found]);
    }
    return disputed;
}

} // namespace

DatasetOrigin expecting(DatasetOrigin origin, const std::vector<Column> &known)
{
    if (known.empty() || valueOf(origin.options, "rules") == nameOf(Rules::Version02))
        return origin;
    std::vector<Column> expected = decodeExpected(valueOf(origin.options, "expect"));
    const NameIndex earlier(columnNames(expected));
    if (columnNames(known).empty())
        expected.clear();
    for (const Column &column : known) {
        if (!earlier.find(column.name))
            expected.push_back(column);
    }
    origin.options["expect"] = encodeExpected(expected);
    return origin;
}

std::optional<DatasetOrigin> agreeingOrigin(const Dataset &dataset, const Dataset &guide)
{
    const Parameters &options = dataset.origin.options;
    const bool isTable = dataset.reading.contains("header");
    if (!isTable || options.contains("rules") || options.contains("features"))
        return std::nullopt;
    DatasetOrigin origin = dataset.origin;
    if (columnNames(dataset.columns).empty() || columnNames(guide.columns).empty()) {
        // Without names, a guessed label column is a feature if the widths then agree.
        const std::string labels = guessed(dataset, "labels");
        if (guide.hasLabels() && !labels.empty() && parseFieldName(labels).role != FieldRole::Labels
            && dataset.width() + 1 == guide.width())
            origin.options.try_emplace("width", std::to_string(guide.width()));
    } else {
        origin = expecting(origin, disputedColumns(dataset, guide));
        // The column that holds the guide's labels holds this table's too.
        const std::string labels = valueOf(guide.reading, "labels");
        const auto found = NameIndex(columnNames(dataset.columns)).find(labels);
        if (found && guide.hasLabels() && !dataset.reading.contains("labels")
            && !options.contains("label-file") && !options.contains("keep")
            && !NameIndex(columnNames(decodeExpected(valueOf(options, "expect")))).find(labels))
            origin.options.try_emplace("labels", dataset.columns[*found].name);
    }
    return origin == dataset.origin ? std::nullopt : std::optional(origin);
}

} // namespace shiftlab
