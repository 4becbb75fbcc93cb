#include "core/report/TaskNames.h"

#include <cctype>
#include <ranges>
#include <set>

namespace shiftlab {

namespace {

constexpr std::size_t longestTag = 3;
constexpr std::size_t mostSourcesNamed = 3;

bool isWordByte(char c)
{
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || static_cast<unsigned char>(c) > 127;
}

/// The length of the whole words that all the names start with, as "office31-" in "office31-dslr".
std::size_t sharedStartOf(const std::set<std::string> &names)
{
    const std::string &first = *names.begin();
    std::size_t length = std::ranges::mismatch(first, *names.rbegin()).in1 - first.begin();
    while (length > 0 && (isWordByte(first[length - 1]) || length == first.size()))
        --length;
    return length;
}

/// The first characters of the words, the very first as a capital. A number at the end is kept
/// whole if `withNumber`.
std::string tagOf(std::string_view name, std::size_t characters, bool withNumber)
{
    const std::size_t digits = withNumber ? name.find_last_not_of("0123456789") + 1 : name.size();
    std::string tag;
    for (const char c : name.substr(0, digits) | std::views::filter(isWordByte)) {
        const bool startsCharacter = (c & 0xC0) != 0x80;
        if (startsCharacter && characters-- == 0)
            break;
        tag += tag.empty() ? char(std::toupper(static_cast<unsigned char>(c))) : c;
    }
    return tag + std::string(name.substr(digits));
}

} // namespace

TaskNames::TaskNames(const std::vector<Task> &tasks)
{
    std::set<std::string> names;
    for (const Task &task : tasks) {
        names.insert_range(task.on(Side::Source));
        names.insert_range(task.on(Side::Target));
    }
    const std::size_t start = names.empty() ? 0 : sharedStartOf(names);

    // Each name takes the first of its ever longer tags that no other name would get.
    std::set<std::string> taken;
    for (std::size_t attempt = 0; attempt < 2 * longestTag; ++attempt) {
        std::map<std::string, Strings> claims;
        for (const std::string &name : names)
            claims[tagOf(name.substr(start), 1 + attempt / 2,
                         attempt % 2 == 1
                             || std::isdigit(static_cast<unsigned char>(name[start])) != 0)]
                .push_back(name);
        for (const auto &[tag, claimants] : claims) {
            if (claimants.size() == 1 && !tag.empty() && !m_tags.contains(claimants[0])
                && taken.insert(tag).second)
                m_tags[claimants[0]] = tag;
        }
    }
    for (const std::string &name : names) {
        for (int number = 1; !m_tags.contains(name); ++number) {
            if (const std::string tag =
                    tagOf(name.substr(start), 1, false) + std::to_string(number);
                taken.insert(tag).second)
                m_tags[name] = tag;
        }
    }
}

std::string TaskNames::operator()(const Task &task) const
{
    const auto tagsOn = [&](Side side) {
        const Strings datasets = task.on(side);
        if (datasets.size() > mostSourcesNamed && datasets.size() + 1 == m_tags.size())
            return std::string("rest");
        return joined(datasets | std::views::transform([&](const std::string &name) {
                          return m_tags.at(name);
                      }),
                      "+");
    };
    const auto *adaptation = std::get_if<AdaptationTask>(&task);
    const Index labels = adaptation ? std::ssize(adaptation->given) : 0;
    return tagsOn(Side::Source) + "→" + tagsOn(Side::Target)
           + (labels > 0 ? " (" + counted(labels, "label") + ')' : "");
}

std::string TaskNames::key() const
{
    Strings entries;
    for (const auto &[name, tag] : m_tags) {
        if (tag != name)
            entries.push_back(fmt::format("{}: {}", tag, name));
    }
    return entries.empty() ? "" : joined(entries) + '.';
}

} // namespace shiftlab
