#include "core/data/CellText.h"
#include "core/data/NameIndex.h"
#include "core/deep/onnx/ModelGraph.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace shiftlab::onnx {

namespace {

/// ONNX compares texts byte for byte, so each value is listed as other files may spell it too.
Strings spellingsOf(const std::string &text)
{
    const auto unicode = icu::UnicodeString::fromUTF8(text);
    const int first = unicode.moveIndex32(0, 1);
    Strings spellings{text, nameKey(text)};
    for (const icu::UnicodeString &variant :
         {icu::UnicodeString(unicode).toLower(), icu::UnicodeString(unicode).toUpper(),
          icu::UnicodeString(unicode).toTitle(nullptr),
          unicode.tempSubString(0, first).toUpper() + unicode.tempSubString(first).toLower()})
        variant.toUTF8String(spellings.emplace_back());
    if (parseReal(text + ".0"))
        spellings.push_back(text + ".0");
    return spellings;
}

/// The code of each cell, as n x 1; or -1 for a cell that is none of `words`.
Value codesOf(const Value &cells, const Strings &words, const Indices &codes)
{
    const NameIndex index(words);
    std::map<std::string, Index> known;
    for (const std::string &word : words) {
        for (const std::string &spelling : spellingsOf(word)) {
            if (const std::optional<Index> found = index.find(spelling))
                known.emplace(spelling, codes[*found]);
        }
    }
    Value found =
        operate("ml.LabelEncoder", {cells},
                {{"keys_strings", known | std::views::keys | std::ranges::to<Strings>()},
                 {"values_int64s", known | std::views::values | std::ranges::to<Indices>()},
                 {"default_int64", -1}});
    found.type = Type::Integer;
    return reshaped(found, {-1, 1});
}

Value indicatorsOf(const Value &cells, const Strings &categories)
{
    const auto codes =
        std::views::iota(Index(0), std::ssize(categories)) | std::ranges::to<Indices>();
    return cast(isEqual(codesOf(cells, categories, codes), cells.graph->integers(codes)),
                Type::Double);
}

Value yesOrNoOf(const Value &cells, const InputColumn &input)
{
    Strings words = input.column.categories;
    for (const char *usual : {"no", "yes", "false", "true", "n", "y", "f", "t", "0", "1"})
        words.emplace_back(usual);
    Strings distinct;
    Indices codes;
    for (const auto [place, word] : std::views::enumerate(words)) {
        if (!NameIndex(distinct).find(word)) {
            distinct.push_back(word);
            codes.push_back(place % 2);
        }
    }
    const Value code = cast(codesOf(cells, distinct, codes), Type::Double);
    return where(isLess(code, 0.0), input.fill, code);
}

Value filled(const Value &numbers, const Operand &fill)
{
    const Value isFinite =
        isLess(operate("Abs", {numbers}), std::numeric_limits<double>::infinity());
    return where(isFinite, numbers, fill);
}

} // namespace

std::vector<ColumnInput> columnInputsOf(const ColumnEncoder &encoder)
{
    const std::vector<Column> columns = encoder.columns();
    if (columnNames(columns).empty() && holdsOnlyNumbers(columns))
        return {};
    std::set<std::string> taken{probabilitiesOutput, labelOutput};
    std::vector<ColumnInput> inputs;
    for (const InputColumn &input : encoder.inputs) {
        std::string name = input.column.name.empty() ? fmt::format("feature{}", input.position + 1)
                                                     : input.column.name;
        while (!taken.insert(name).second)
            name += '_';
        inputs.push_back({name, input.column});
    }
    return inputs;
}

Value encodedInputs(Graph &graph, const ColumnEncoder &encoder)
{
    const std::vector<ColumnInput> named = columnInputsOf(encoder);
    if (named.empty())
        return encodedMatrix(graph.input(featuresInput, Type::Float, {"n", encoder.unnamedWidth}),
                             encoder);

    std::vector<Value> parts;
    for (const auto &[input, own] : std::views::zip(encoder.inputs, named)) {
        const ColumnType type = input.column.type;
        const bool isText = type == ColumnType::Category || type == ColumnType::YesNo;
        const Value cells = graph.input(own.name, isText ? Type::Text : Type::Double, {"n"});
        if (!isText)
            parts.push_back(filled(reshaped(cells, {-1, 1}), input.fill));
        else if (type == ColumnType::YesNo)
            parts.push_back(yesOrNoOf(cells, input));
        else if (input.outputWidth() > 0)
            parts.push_back(indicatorsOf(cells, input.column.categories));
    }
    return joinedAlong(1, parts);
}

Value encodedMatrix(const Value &rows, const ColumnEncoder &encoder)
{
    Indices positions;
    RowVector fills(encoder.inputs.size());
    for (const InputColumn &input : encoder.inputs) {
        fills[std::ssize(positions)] = input.fill;
        positions.push_back(input.position);
    }
    const bool takesAll =
        std::ranges::equal(positions, std::views::iota(Index(0), encoder.unnamedWidth));
    return filled(cast(takesAll ? rows : picked(rows, 1, positions), Type::Double),
                  rows.graph->matrix(fills));
}

} // namespace shiftlab::onnx
