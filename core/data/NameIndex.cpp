#include "core/data/NameIndex.h"

#include <unicode/unistr.h>

#include <cmath>
#include <unicode/normalizer2.h>

namespace shiftlab {

std::string nameKey(std::string_view name)
{
    name = trimmed(name);
    // Longer numbers are ids, which would collide once rounded to a double.
    if (const auto number = parseReal(name); number && std::abs(*number) < 1e15)
        return formatReal(*number);
    std::string key;
    UErrorCode status = U_ZERO_ERROR; // macOS writes a letter and its accent apart.
    return icu::Normalizer2::getNFCInstance(status)
        ->normalize(icu::UnicodeString::fromUTF8(name).foldCase(), status)
        .toUTF8String(key);
}

NameIndex::NameIndex(const Strings &names)
{
    for (Index i = 0; i < std::ssize(names); ++i) {
        m_bySpelling.try_emplace(names[i], i);
        if (const auto [entry, isNew] = m_byKey.try_emplace(nameKey(names[i]), i); !isNew)
            entry->second.reset();
    }
}

std::optional<Index> NameIndex::find(std::string_view name) const
{
    if (const auto same = m_bySpelling.find(std::string(name)); same != m_bySpelling.end())
        return same->second;
    const auto alike = m_byKey.find(nameKey(name));
    return alike == m_byKey.end() ? std::nullopt : alike->second;
}

std::vector<std::optional<Index>> matchNames(const Strings &wanted, const Strings &available)
{
    const NameIndex index(available);
    std::vector<std::optional<Index>> matches;
    Indices claims(available.size());
    for (const std::string &name : wanted) {
        if (const auto match = matches.emplace_back(index.find(name)))
            ++claims[*match];
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (matches[i] && claims[*matches[i]] > 1 && available[*matches[i]] != wanted[i])
            matches[i].reset();
    }
    return matches;
}

} // namespace shiftlab
