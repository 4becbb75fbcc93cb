#include "core/data/Samples.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostImages = 5'000'000;

/// `above` holds the real folders that lead here, so that a link back up is not followed.
void collectImages(const Path &folder, const std::string &prefix, std::vector<Path> above,
                   Strings &images, const std::stop_token &stop)
{
    const Path real = canonical(folder);
    const auto liesWithin = [&](const Path &earlier) {
        return std::ranges::mismatch(real, earlier).in1 == real.end();
    };
    if (std::ranges::any_of(above, liesWithin))
        return;
    above.push_back(real);
    std::error_code error;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder, error)) {
        throwIfCancelled(stop);
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.') || name == "__MACOSX" || name == "@eaDir" || name == "lost+found")
            continue;
        if (std::error_code ignored; entry.is_directory(ignored))
            collectImages(entry.path(), prefix + name + '/', above, images, stop);
        else if (isImageName(name))
            images.push_back(prefix + name);
        if (images.size() > mostImages)
            throw InputError("it is past the limit of {} images", mostImages);
    }
    if (error)
        throw InputError("cannot read {}: {}", folder.string(), error.message());
}

/// The images under one folder.
struct Branch
{
    std::string prefix; ///< The folder, with its slash; what all the names start with.
    Strings names;
    Index strays = 0; ///< Images that lay beside a wrapper folder.

    /// The subfolder that an image is in, or nothing.
    std::string folderOf(const std::string &name) const
    {
        const auto slash = name.find('/', prefix.size());
        return slash == std::string::npos ? "" : name.substr(prefix.size(), slash - prefix.size());
    }

    std::map<std::string, Branch> subfolders() const
    {
        std::map<std::string, Branch> branches;
        for (const std::string &name : names) {
            if (const std::string folder = folderOf(name); !folder.empty())
                branches.try_emplace(folder, prefix + folder + '/')
                    .first->second.names.push_back(name);
        }
        return branches;
    }
};

/// Goes down through folders that hold a single folder. A few images beside one that holds
/// classes, such as a preview, do not make it a class.
Branch unwrapped(Branch branch)
{
    for (auto inner = branch.subfolders(); inner.size() == 1; inner = branch.subfolders()) {
        Branch &only = inner.begin()->second;
        const Index strays = std::ssize(branch.names) - std::ssize(only.names);
        if (strays > 0 && (only.subfolders().empty() || strays >= std::ssize(only.names)))
            break;
        only.strays = branch.strays + strays;
        branch = std::move(only);
    }
    return branch;
}

/// The subfolders as domains, if each shares a class folder with another.
std::map<std::string, Branch> domainsOf(const Branch &root)
{
    std::map<std::string, Branch> domains = root.subfolders();
    std::map<std::string, Strings> domainsOfClass;
    for (auto &[name, domain] : domains) {
        domain = unwrapped(std::move(domain));
        for (const auto &[className, images] : domain.subfolders())
            domainsOfClass[className].push_back(name);
    }
    std::set<std::string> sharing;
    for (const Strings &names : std::views::values(domainsOfClass)) {
        if (names.size() > 1)
            sharing.insert_range(names);
    }
    // An unlabelled domain may stand beside labelled ones.
    if (2 * sharing.size() <= domains.size())
        domains.clear();
    return domains;
}

ImageListing listingOf(const Branch &branch, const Path &folder, std::string domain)
{
    ImageListing listing{.domain = std::move(domain), .names = branch.names};
    for (const std::string &name : branch.names) {
        listing.files.push_back(folder / name);
        listing.classes.push_back(branch.folderOf(name));
    }
    if (branch.strays > 0)
        listing.notes.push_back(
            fmt::format("{} outside {} left out", counted(branch.strays, "image"), branch.prefix));
    return listing;
}

} // namespace

Strings findImages(const Path &folder, const std::stop_token &stop)
{
    Strings images;
    collectImages(folder, "", {}, images, stop);
    if (images.empty())
        throw InputError("there are no images in {}", folder.string());
    std::ranges::sort(images, naturalLess);
    return images;
}

std::vector<ImageListing> listImageFolder(const Path &folder, const ReadOptions &options,
                                          const std::stop_token &stop)
{
    const Branch root = unwrapped({"", findImages(folder, stop)});
    std::map<std::string, Branch> domains;
    if (options.domains != noneOption)
        domains = domainsOf(root);
    const auto domainNames = std::views::keys(domains) | std::ranges::to<Strings>();
    std::vector<ImageListing> listings;
    for (const Index i : chosenDomains(domainNames, options.domain))
        listings.push_back(listingOf(domains[domainNames[i]], folder, domainNames[i]));
    if (listings.empty())
        listings.push_back(listingOf(root, folder, ""));
    return listings;
}

} // namespace shiftlab
