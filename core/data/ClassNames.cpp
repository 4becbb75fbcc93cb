#include "core/data/ClassNames.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"

#include <charconv>
#include <ranges>

namespace shiftlab {

namespace {

constexpr const char *classesKey = "classes";

std::string percentEncoded(std::string_view name)
{
    std::string text;
    for (const char c : name)
        text += std::string_view("%+=,").contains(c) ? fmt::format("%{:02X}", int(c))
                                                     : std::string(1, c);
    return text;
}

std::string percentDecoded(std::string_view text)
{
    std::string name;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view digits = text.substr(i + 1, 2);
        unsigned code = 0;
        const bool isCode =
            text[i] == '%'
            && std::from_chars(digits.begin(), digits.end(), code, 16).ptr - digits.begin() == 2;
        name += isCode ? char(code) : text[i];
        i += isCode ? 2 : 0;
    }
    return name;
}

ClassNames parseClassNames(std::string_view text)
{
    ClassNames names;
    for (const std::string_view pair :
         text.empty() ? std::vector<std::string_view>() : split(text, '+')) {
        const std::vector<std::string_view> sides = split(pair, '=');
        if (sides.size() != 2 || trimmed(sides[0]).empty() || trimmed(sides[1]).empty())
            throw InputError("classes= takes OLD=NEW+OLD=NEW, not '{}'", pair);
        if (!names.emplace(percentDecoded(trimmed(sides[0])), percentDecoded(trimmed(sides[1])))
                 .second)
            throw InputError("classes= renames '{}' twice", sides[0]);
    }
    return names;
}

std::string formatClassNames(const ClassNames &names)
{
    Strings pairs;
    for (const auto &[before, after] : names)
        pairs.push_back(percentEncoded(before) + '=' + percentEncoded(after));
    return joined(pairs, "+");
}

/// The present name of each of the file's classes. `reading` keeps them once they have changed.
ClassNames presentNamesOf(const Dataset &dataset)
{
    if (dataset.reading.contains(classesKey))
        return parseClassNames(dataset.reading.at(classesKey));
    ClassNames names;
    for (const std::string &name : dataset.classNames)
        names[name] = name;
    return names;
}

/// The option that leads from the file's classes to these names.
std::string optionFor(ClassNames names)
{
    std::erase_if(names, [](const auto &pair) { return pair.first == pair.second; });
    return formatClassNames(names);
}

} // namespace

void applyClassesOption(Dataset &dataset, const DatasetOrigin &origin)
{
    const auto option = origin.options.find(classesKey);
    if (option == origin.options.end() && !dataset.reading.contains(classesKey))
        return;
    ClassNames wanted = parseClassNames(option == origin.options.end() ? "" : option->second);
    ClassNames changes;
    for (const auto &[inFile, present] : presentNamesOf(dataset)) {
        changes[present] = newNameOf(inFile, wanted);
        wanted.erase(inFile);
    }
    if (!wanted.empty())
        dataset.notes.push_back("classes= names classes that it lacks: "
                                + abridged(wanted | std::views::keys | std::ranges::to<Strings>()));
    renameClasses(dataset, changes);
}

void renameClasses(Dataset &dataset, const ClassNames &names)
{
    ClassNames ofFile = presentNamesOf(dataset);
    const std::string before = optionFor(ofFile);
    for (std::string &name : ofFile | std::views::values)
        name = newNameOf(name, names);
    const std::string after = optionFor(ofFile);
    dataset.reading[classesKey] = formatClassNames(ofFile);
    dataset.origin.options.erase(classesKey);
    if (!after.empty())
        dataset.origin.options[classesKey] = after;
    // With an exclusive or, the hash depends on the names and not on the steps that led to them.
    dataset.contentHash ^= hashOf(before) ^ hashOf(after);

    std::map<std::string, int> labelOf;
    Labels merged;
    for (const std::string &old : std::exchange(dataset.classNames, {})) {
        const auto [entry, isNew] =
            labelOf.try_emplace(newNameOf(old, names), dataset.classCount());
        if (isNew)
            dataset.classNames.push_back(entry->first);
        merged.push_back(entry->second);
    }
    for (int &label : dataset.labels)
        label = label == noLabel ? noLabel : merged[label];
}

std::string newNameOf(const std::string &name, const ClassNames &names)
{
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

} // namespace shiftlab
