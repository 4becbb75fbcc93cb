#include "core/data/readers/TextFormats.h"

namespace shiftlab {
namespace {

struct Entry
{
    Index row;
    Index index;
    double value;
};

/// Takes the first word off `text`.
std::string_view takeWord(std::string_view &text)
{
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

std::optional<Entry> parseEntry(std::string_view word, Index row)
{
    const auto colon = word.find(':');
    if (colon == std::string_view::npos)
        return std::nullopt;
    const auto index = parseReal(word.substr(0, colon));
    const auto value = parseReal(word.substr(colon + 1));
    if (!index || !value || !(*index >= 0 && *index < 1e15) || *index != std::round(*index))
        return std::nullopt;
    return Entry{row, Index(*index), *value};
}

/// Adds the line's entries, and returns its label.
std::string parseLine(std::string_view text, const TextLine &line, Index row,
                      std::vector<Entry> &entries)
{
    std::string label;
    if (std::string_view rest = text; !takeWord(rest).contains(':'))
        label = takeWord(text);
    requireUtf8(label, line.number);
    if (label.contains(','))
        throw InputError("line {} has the labels {}; a sample has one class", line.number,
                         excerpt(label));
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
        if (const auto entry = parseEntry(word, row))
            entries.push_back(*entry);
        else if (!word.starts_with("qid:"))
            throw InputError("line {} has {} where INDEX:VALUE belongs", line.number,
                             excerpt(word));
    }
    return label;
}

} // namespace

bool isLibsvmLine(std::string_view line)
{
    const std::string_view first = takeWord(line);
    const std::string_view second = takeWord(line);
    return second.starts_with("qid:") || parseEntry(first, 0)
           || (parseEntry(second, 0) && first.find_first_of(";/") == std::string_view::npos);
}

Samples readLibsvm(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    Samples samples;
    std::vector<Entry> entries;
    for (const TextLine &line : file.lines(context.stop())) {
        throwIfCancelled(context.stop());
        const std::string_view text = trimmed(line.text.substr(0, line.text.find('#')));
        if (!text.empty())
            samples.classes.add(parseLine(text, line, samples.classes.size(), entries));
    }
    if (entries.empty())
        throw InputError("there are no features");

    const auto [lowest, highest] = std::ranges::minmax(entries, {}, &Entry::index);
    const Index first =
        options.firstIndex == FirstIndex::Zero ? 0 : std::min<Index>(lowest.index, 1);
    if (first == 0 && options.firstIndex == FirstIndex::One)
        throw InputError("row {} has the index 0, before first-index=1", lowest.row + 1);
    const Index needed = highest.index + 1 - first;
    if (options.width > 0 && options.width < needed)
        throw InputError("row {} has the index {}, past width={}", highest.row + 1, highest.index,
                         options.width);
    samples.features =
        allocateFeatures(samples.classes.size(), std::max<Index>(needed, options.width));
    samples.features.setZero();
    for (const Entry &entry : entries)
        samples.features(entry.row, entry.index - first) = entry.value;
    if (options.labels == noneOption)
        samples.classes = {};
    samples.reading["first-index"] = std::to_string(first);
    samples.reading["width"] = std::to_string(samples.features.cols());
    return samples;
}

} // namespace shiftlab
