#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/Cells.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr std::string_view gaps = " \t,;|";

struct ListEntry
{
    std::string path;
    std::string label;
};

/// The path is taken to end at an image's extension, so it may hold spaces and commas.
std::optional<ListEntry> parseEntry(std::string_view line)
{
    line = trimmed(line);
    if (line.starts_with('#'))
        return std::nullopt;
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    for (auto dot = line.find('.'); dot != std::string_view::npos; dot = line.find('.', dot + 1)) {
        const std::size_t end = std::min(line.find_first_of(" \t,;|\"", dot), line.size());
        if (!isImageName(line.substr(dot, end - dot)))
            continue;
        ListEntry entry{std::string(line.substr(0, end))};
        std::ranges::replace(entry.path, '\\', '/');
        line.remove_prefix(end + (line.substr(end).starts_with('"') ? 1 : 0));
        line.remove_prefix(std::min(line.find_first_not_of(gaps), line.size()));
        entry.label = line.substr(0, line.find_last_not_of(gaps) + 1);
        return entry;
    }
    return std::nullopt;
}

/// The paths joined to `base`, or nothing unless most of them are found there.
std::vector<Path> filesAsListed(const Strings &paths, const Path &base)
{
    constexpr std::size_t probes = 20;
    Index balance = 0;
    for (const std::string &path : paths | std::views::stride(paths.size() / probes + 1)) {
        std::error_code ignored;
        balance += exists(base / path, ignored) ? 1 : -1;
    }
    std::vector<Path> files;
    for (std::size_t i = 0; balance >= 0 && i < paths.size(); ++i)
        files.push_back(base / paths[i]);
    return files;
}

/// The names along a path, last first, apart from `images` folders.
Strings partsOf(const Path &path)
{
    Strings parts;
    for (const Path &part : path.relative_path())
        parts.push_back(lowerCase(part.string()));
    std::erase(parts, "images");
    std::ranges::reverse(parts);
    return parts;
}

/// Domains often have the same classes and file names, so one domain's list finds another's images.
/// Where the folders' names differ, the list must therefore name exactly the images that are there.
void requireOwnFolder(const Strings &paths, const std::vector<Path> &files, const Path &base,
                      const std::stop_token &stop)
{
    const auto first = std::ranges::find_if_not(files, &Path::empty);
    const Strings listed = partsOf(Path(paths[first - files.begin()]).parent_path());
    const Strings actual = partsOf(first->parent_path());
    const auto [listedFolder, actualFolder] = std::ranges::mismatch(listed, actual);
    if (listedFolder == listed.end() || actualFolder == actual.end())
        return;
    // The folders above the one that was chosen may be named in any way.
    const Strings chosen = partsOf(base);
    const auto depth = std::ssize(actual) - std::ssize(chosen);
    if (actualFolder - actual.begin() > depth
        || std::ranges::contains(listedFolder, listed.end(), *actualFolder))
        return;
    std::error_code ignored;
    const Path root = lowerCase(base.filename().string()) == "images" ? base.parent_path() : base;
    const bool hasOwnFolder = is_directory(root.parent_path() / *listedFolder, ignored);
    // Two folders in common are a class and its domain, which is proof enough.
    const bool doubtful = listedFolder - listed.begin() < 2
                          && (std::ranges::any_of(files, &Path::empty)
                              || findImages(base, stop).size() != files.size());
    if (hasOwnFolder || doubtful) {
        throw InputError("it lists the images of a folder named {}, and those in {} are others; "
                         "name the right folder with images=FOLDER",
                         *listedFolder, base.string());
    }
}

} // namespace

std::vector<Path> findListedFiles(const Strings &paths, const Path &list,
                                  const ReadOptions &options, const std::stop_token &stop)
{
    const Path images = options.images;
    const Path base = images.empty() ? list.parent_path() : images;
    for (const Path &folder : {base, base.parent_path()}) {
        std::vector<Path> files = filesAsListed(paths, folder);
        // The paths may lead to a neighbour of the folder that images= names.
        const auto liesWithin = [&](const Path &file) {
            return !file.lexically_normal().lexically_relative(base).string().starts_with("..");
        };
        if (!files.empty()
            && (images.empty() || options.hasOldRules() || std::ranges::any_of(files, liesWithin)))
            return files;
    }
    const auto notFound = [&] {
        return InputError(
            "{} and the other images are not under {}; name their folder with images=FOLDER",
            excerpt(paths.front()), base.string());
    };
    std::vector<Path> files;
    try {
        files = matchImages(paths, base, stop);
    } catch (const InputError &) {
        throw notFound();
    }
    if (std::ranges::all_of(files, &Path::empty))
        throw notFound();
    if (!options.hasOldRules())
        requireOwnFolder(paths, files, base, stop);
    return files;
}

bool isImageListLine(std::string_view line)
{
    const auto entry = parseEntry(line);
    if (!entry)
        return false;
    // Numbers before the name, or several cells after it, make it a row of a table.
    const auto isNumber = [](std::string_view word) { return parseReal(word).has_value(); };
    const std::string_view path = entry->path;
    const auto firstGap = path.find_first_of(gaps);
    if (firstGap != std::string_view::npos && isNumber(path.substr(0, firstGap))
        && (path[firstGap] != ' ' || path.substr(0, firstGap).contains('.')))
        return false;
    const bool oneCell = entry->label.find_first_of(gaps.substr(1)) == std::string::npos
                         || (std::ranges::count(entry->label, '"') == 2
                             && entry->label.starts_with('"') && entry->label.ends_with('"'));
    return oneCell && std::ranges::count_if(split(entry->label, ' '), isNumber) < 2
           && std::ranges::count(path, ',') < 3;
}

ImageListing readImageList(const TextFile &file, const Path &path, const ReadOptions &options,
                           const std::stop_token &stop)
{
    ImageListing listing;
    for (const TextLine &line : file.lines(stop)) {
        if (const auto entry = parseEntry(line.text)) {
            requireUtf8(line.text, line.number);
            listing.names.push_back(entry->path);
            listing.classes.push_back(classInCell(cellsOf(entry->label, {'\n'}).front(), '.'));
            continue;
        }
        // Lines that name no image are allowed at the top, as titles or a header.
        const auto start = line.text.find_first_not_of(gaps);
        if (!listing.names.empty() && start != std::string_view::npos && line.text[start] != '#')
            throw InputError("line {} names no image: {}", line.number, excerpt(line.text));
    }
    listing.files = findListedFiles(listing.names, path, options, stop);
    return listing;
}

} // namespace shiftlab
