// Turns a table of any format into samples.
#include "core/data/CellText.h"
#include "core/data/ExpectedColumns.h"
#include "core/data/Gaps.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnTypes.h"
#include "core/data/readers/FeatureMatrix.h"
#include "core/data/readers/OldRules.h"

#include <cmath>

namespace shiftlab {
namespace {

TextColumn respelled(const TextColumn &column, const auto &respell)
{
    Strings spellings;
    for (const std::string &cell : column.distinct())
        spellings.push_back(respell(cell));
    TextColumn result;
    result.append(column.codes(), spellings);
    return result;
}

Strings namesIn(const TextColumn &column)
{
    Strings all;
    for (Index row = 0; row < column.size(); ++row)
        all.push_back(unguarded(column[row]));
    return all;
}

/// Everything but the features.
Samples describedBy(const Table &table, const ColumnUses &uses)
{
    Samples samples{.representation = table.representation, .reading = table.reading};
    const auto textsWith = [&](FieldRole role, const char *key) {
        const auto column = columnWithRole(uses, role);
        if (column && key)
            samples.reading[key] = table.titleOf(*column);
        return column ? table.textsOf(*column) : TextColumn();
    };
    samples.classes =
        respelled(textsWith(FieldRole::Labels, "labels"),
                  [&](const std::string &cell) { return classInCell(cell, table.decimal); });
    Indices flags;
    Strings headings;
    for (Index column = 0; column < table.width(); ++column) {
        if (uses[column].role == FieldRole::Labels) {
            flags.push_back(column);
            headings.push_back(table.titleOf(column));
        }
    }
    if (flags.size() > 1) {
        samples.classes = flaggedClasses(table, flags);
        samples.reading["labels"] = joined(headings, "+");
    }
    samples.names = namesIn(textsWith(FieldRole::Names, "names"));
    samples.domains = respelled(textsWith(FieldRole::Domains, "domains"), unguarded);
    const TextColumn marks = textsWith(FieldRole::Queries, nullptr);
    for (Index row = 0; row < marks.size(); ++row) {
        if (numberInCell(marks[row], table.decimal).value_or(0) != 0)
            samples.queryRows.push_back(row);
    }
    for (Index column = 0; column < table.width(); ++column) {
        const ColumnUse &use = uses[column];
        samples.fileColumns.push_back({table.titleOf(column), use.role, ColumnType::Category,
                                       use.role == FieldRole::Unknown ? use.reason : ""});
    }
    return samples;
}

void refuseGaps(const Table &table, const Indices &columns, const Matrix &features)
{
    for (Index row = 0; row < features.rows(); ++row) {
        for (Index i = 0; i < features.cols(); ++i) {
            if (const double value = features(row, i); !std::isfinite(value))
                throw missingValueError(table.describe(row, columns[i]),
                                        std::isnan(value) ? "missing" : "infinite");
        }
    }
}

/// For a table with a sample in each column. Its header then names the samples.
void transpose(Samples &samples, bool hasHeader)
{
    if (!holdsOnlyNumbers(samples.columns))
        throw InputError("with samples=columns, every column but the names must hold numbers");
    requireRoomFor(double(samples.features.rows()), double(samples.features.cols()), 2);
    Samples turned{.features = samples.features.transpose(), .reading = samples.reading};
    for (std::size_t i = 0; hasHeader && i < samples.columns.size(); ++i)
        turned.names.push_back(samples.columns[i].name);
    for (const std::string &name : samples.names)
        turned.columns.push_back({name});
    makeNamesDistinct(turned.columns);
    samples = std::move(turned);
}

/// A column `backbone` with one name throughout says what made the features.
void takeBackbone(Table &table, ColumnUses &uses)
{
    for (Index column = 0; column < table.width(); ++column) {
        const TableColumn &own = table.columns[column];
        if (!uses[column].settled && lowerCase(own.name) == "backbone"
            && own.texts.distinct().size() == 1 && !isMissingCell(own.texts[0])) {
            table.representation = own.texts[0];
            uses[column].settle(FieldRole::Unknown, "the backbone's name");
        }
    }
}

ColumnUses usesOf(Table &table, ReadOptions options, const std::string &key)
{
    if (options.samples == Orientation::Columns)
        options.labels = noneOption;
    ColumnUses uses = namedUses(table.columns, options);
    for (const Index column : columnsNamed(table.header(), key)) {
        if (uses[column].role == FieldRole::Names || uses[column].role == FieldRole::Domains)
            continue;
        const bool names = options.names.empty() && !columnWithRole(uses, FieldRole::Names);
        uses[column].settle(names ? FieldRole::Names : FieldRole::Unknown, "the label file's key");
    }
    if (!options.hasOldRules())
        takeBackbone(table, uses);
    guessRoles(table, options, uses);
    if (options.hasOldRules())
        expandNominalAttributes(table, uses);
    return uses;
}

void noteLeftOut(Table &table, const ColumnUses &uses)
{
    Strings unused;
    for (Index column = 0; column < table.width(); ++column) {
        if (uses[column].role == FieldRole::Unknown && !table.columns[column].name.empty())
            unused.push_back(fmt::format("{} ({})", table.titleOf(column), uses[column].reason));
    }
    if (!unused.empty())
        table.notes.push_back("columns left out: " + abridged(unused));
}

} // namespace

Samples samplesOf(Table table, const ReadOptions &options, const std::string &key)
{
    if (table.size() == 0 || table.width() == 0)
        throw InputError("there are no rows of data");
    table.reading["header"] = nameOf(table.hasHeader ? Header::Yes : Header::No);
    const ColumnUses uses = usesOf(table, options, key);
    Samples samples = describedBy(table, uses);
    for (const Index column : columnsNamed(table.header(), key))
        samples.keys = respelled(table.textsOf(column), unguarded);
    Indices features;
    std::vector<EncodedColumn> encoded;
    for (Index column = 0; column < table.width(); ++column) {
        ColumnType &type = samples.fileColumns[column].type;
        if (uses[column].role == FieldRole::Features) {
            features.push_back(column);
            encoded.push_back(encodeColumn(table, column, uses[column], options));
            type = samples.columns.emplace_back(encoded.back().column).type;
        } else if (uses[column].role == FieldRole::Unknown) {
            type = uses[column].type ? *uses[column].type : naturalType(table, column);
        }
    }
    if (options.features.empty())
        noteLeftOut(table, uses);
    if (features.empty())
        throw AmbiguousTable("no column can be a feature{}; name one with keep=NAME",
                             table.notes.empty() ? "" : " (" + table.notes.back() + ')');
    samples.features = takeFeatures(table, features, encoded);
    if (options.missing == MissingValues::Refuse)
        refuseGaps(table, features, samples.features);
    if (options.samples != Orientation::Columns)
        samples.fileRows = std::move(table.fileRows);

    if (options.samples == Orientation::Columns) {
        transpose(samples, table.hasHeader);
    } else if (table.hasHeader) {
        if (options.hasOldRules() && !options.order.empty() && !table.sampledRows.empty())
            followColumnOrder(samples, options.order);
        makeNamesDistinct(samples.columns);
    } else if (holdsOnlyNumbers(samples.columns)) {
        samples.columns.clear();
    }
    samples.notes = std::move(table.notes);
    return samples;
}

Samples annotationsOf(Table table, const ReadOptions &options)
{
    ColumnUses uses = namedUses(table.columns, options);
    // Numbers beside a sample are sizes more often than classes, and a donor or a batch is no
    // class.
    for (Index column = 0; column < table.width(); ++column) {
        const HeadingHint hint = hintOf(table.columns[column].name);
        if (!uses[column].settled && hint != HeadingHint::Outcome
            && (hint == HeadingHint::Entity || naturalType(table, column) != ColumnType::Category))
            uses[column].settle(FieldRole::Features);
    }
    uses.emplace_back().expected = Column(); // Stands for the features, which lie elsewhere.
    uses.back().settle(FieldRole::Features);
    guessRoles(table, options, uses);
    Samples samples = describedBy(table, uses);
    samples.fileColumns.clear();
    samples.notes = std::move(table.notes);
    if (samples.classes.empty() && options.labels.empty() && options.labelFile.empty()
        && table.width() > 1)
        samples.notes.push_back("no column is plainly the labels; if one is, add labels=NAME");
    return samples;
}

} // namespace shiftlab
