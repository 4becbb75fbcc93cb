#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"

#include <unordered_map>

namespace shiftlab {
namespace {

constexpr Index ambiguous = -1;

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// The name's endings that start after one of `joints`, longest first, without punctuation, case,
/// extension or `images` folders. Two numbers stay apart, so that 1_23 is not 12_3.
Strings endingsOf(std::string_view name, std::string_view joints)
{
    std::string text = '/' + lowerCase(isImageName(name) ? name.substr(0, name.rfind('.')) : name);
    std::ranges::replace(text, '\\', '/');
    for (auto at = text.find("/images/"); at != std::string::npos; at = text.find("/images/"))
        text.erase(at, 7);

    std::string key;
    std::vector<std::size_t> starts;
    bool afterGap = false;
    for (const char c : text) {
        const bool gap = std::string_view("/_-. ").contains(c);
        if (!gap && afterGap && isDigit(c) && !key.empty() && isDigit(key.back()))
            key += '_';
        if (joints.contains(c))
            starts.push_back(key.size());
        if (!gap)
            key += c;
        afterGap = gap;
    }
    Strings endings;
    for (const std::size_t start : starts) {
        if (start < key.size())
            endings.push_back(key.substr(start + (key[start] == '_' ? 1 : 0)));
    }
    return endings;
}

} // namespace

std::vector<Path> matchImages(const Strings &names, const Path &folder, const std::stop_token &stop)
{
    const Strings images = findImages(folder, stop);
    std::unordered_map<std::string, Index> byPath;   // As spelled.
    std::unordered_map<std::string, Index> byEnding; // With at least one folder.
    std::unordered_map<std::string, Index> byStem;
    bool stemsAreUnique = true;
    for (Index i = 0; i < std::ssize(images); ++i) {
        throwIfCancelled(stop);
        byPath.emplace(images[i], i);
        const Strings endings = endingsOf(images[i], "/");
        for (const std::string &ending : endings) {
            const bool isStem = &ending == &endings.back();
            if (const auto [entry, isNew] = (isStem ? byStem : byEnding).emplace(ending, i);
                entry->second != i) {
                entry->second = ambiguous;
                stemsAreUnique = stemsAreUnique && !isStem;
            }
        }
    }

    const auto find = [&](const std::string &name) {
        if (byPath.contains(name))
            return byPath[name];
        const Strings endings = endingsOf(name, "/_-. ");
        for (const std::string &ending : endings) {
            if (byEnding.contains(ending))
                return byEnding[ending];
            // Where classes number their files alike, a stem alone may be another class's.
            if (byStem.contains(ending) && (stemsAreUnique || &ending == &endings.front()))
                return byStem[ending];
        }
        return ambiguous;
    };
    Indices found;
    Indices claims(images.size());
    std::unordered_map<std::string_view, Index> known;
    for (const std::string &name : names) {
        const auto [entry, isNew] = known.emplace(name, find(name));
        found.push_back(entry->second);
        if (isNew && entry->second != ambiguous)
            ++claims[entry->second];
    }
    std::vector<Path> files;
    for (const Index i : found) // Different names cannot both be right about one image.
        files.push_back(i == ambiguous || claims[i] > 1 ? Path() : folder / images[i]);
    return files;
}

} // namespace shiftlab
