#include "core/session/Pack.h"

#include "core/base/Environment.h"
#include "core/base/Hash.h"
#include "core/base/Memory.h"
#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/data/Source.h"
#include "core/data/SplitFile.h"
#include "core/data/images/ImageFiles.h"
#include "core/deep/Backbones.h"
#include "core/session/Import.h"
#include "core/session/Links.h"

namespace shiftlab {
namespace {

/// The file behind each row's picture, or an empty path.
std::vector<Path> pictureFilesOf(const Dataset &dataset, const std::stop_token &stop)
{
    const Source source(anchored(dataset.origin));
    if (!source.holdsImages())
        return matchImages(dataset.sampleNames, source.options().images, stop);
    std::map<std::string, Path> fileOfName;
    for (const ImageListing &listing : source.listImages(stop)) {
        for (std::size_t i = 0; i < listing.files.size(); ++i)
            fileOfName[listing.names[i]] = listing.files[i];
    }
    std::vector<Path> files;
    for (const std::string &name : dataset.sampleNames) {
        if (!fileOfName.contains(name))
            throw InputError("its picture {} is gone", name);
        files.push_back(fileOfName[name]);
    }
    return files;
}

SharedDataset withPicturesPacked(const SharedDataset &dataset, RunContext &context)
{
    if (!dataset->images || dynamic_cast<const PackedPictures *>(dataset->images.get()))
        return dataset;
    const std::vector<Path> files = pictureFilesOf(*dataset, context.stop());
    const auto pictures = std::make_shared<PackedPictures>();
    double bytes = 0;
    for (const Path &file : files) {
        if (pictures->size() % 64 == 0)
            context.report(double(pictures->size()) / double(files.size()),
                           "packing " + dataset->name);
        bytes += double(pictures->files.emplace_back(file.empty() ? "" : readFile(file)).size());
        requireMemory(bytes, "packing its pictures");
    }
    const auto packed = std::make_shared<Dataset>(*dataset);
    packed->images = pictures;
    return packed;
}

/// A folder is one of published splits, of which only those for the session's datasets count.
PackedFiles readSideFile(const Path &path, const Session &session)
{
    if (!is_directory(path))
        return {{"", selfContainedFile(path)}};
    PackedFiles files;
    for (const Path &file : std::filesystem::directory_iterator(path)) {
        for (const DatasetRecord &source : session.datasets) {
            const auto isFor = [&](const DatasetRecord &target) {
                return namesPair(file, {source.name, source.origin}, {target.name, target.origin});
            };
            if (file.extension() == ".mat" && std::ranges::any_of(session.datasets, isFor))
                files[file.filename()] = readFile(file);
        }
    }
    return files;
}

/// Named after the content, so that sessions share a file and none overwrites another's.
Path unpackedPlace(const Path &path, const PackedFiles &files)
{
    std::uint64_t hash = 0;
    for (const auto &[name, bytes] : files)
        hash = hashOf(bytes, hashOf(name, hash));
    const Path name = path.has_filename() ? path.filename() : "files";
    return absolute(cacheFolder()) / "packed" / fmt::format("{:016x}", hash) / name;
}

} // namespace

Picture PackedPictures::picture(Index row, int shorterSide) const
{
    if (files.at(row).empty())
        throw InputError("no image has this sample's name");
    return decodePicture(files[row], shorterSide);
}

Strings packData(Session &session, const std::vector<SharedDataset> &loaded, RunContext &context)
{
    Strings problems;
    const auto attempt = [&](const std::string &name, const std::function<void()> &action) {
        try {
            action();
        } catch (const Cancelled &) {
            throw;
        } catch (const std::runtime_error &error) {
            const std::string why = messageOf(error);
            problems.push_back(why.contains(name) ? why : name + ": " + why);
        }
    };
    for (DatasetRecord &record : session.datasets) {
        if (record.packed || isExample(record.origin.path))
            continue;
        attempt(record.name, [&] {
            const auto found = std::ranges::find(loaded, record.name, &Dataset::name);
            record.packed = withPicturesPacked(
                found != loaded.end() ? *found : reloadDataset(record, context), context);
        });
    }
    for (const Path &path : sideFilesOf(session)) {
        attempt(path, [&] {
            if (!session.sideFiles.contains(path.native()))
                session.sideFiles.emplace(
                    path, std::make_shared<const PackedFiles>(readSideFile(path, session)));
        });
    }
    return problems;
}

bool holdsData(const Session &session)
{
    return std::ranges::any_of(
        session.datasets, [](const DatasetRecord &record) { return record.packed != nullptr; });
}

void adoptData(Session &session, const Session &packed)
{
    for (DatasetRecord &record : session.datasets) {
        const auto same = std::ranges::find(packed.datasets, record.name, &DatasetRecord::name);
        if (same != packed.datasets.end() && same->packed
            && same->contentHash == record.contentHash)
            record = *same;
    }
    session.sideFiles.insert_range(packed.sideFiles);
}

void unpackSideFiles(Session &session)
{
    std::map<Path, Path> placeOf;
    for (const auto &[path, files] : std::exchange(session.sideFiles, {})) {
        Path place = unpackedPlace(path, *files);
        try {
            for (const auto &[name, bytes] : *files) {
                const Path file = name.empty() ? place : place / name;
                create_directories(file.parent_path());
                if (!exists(file))
                    writeFileAtomically(file, {bytes});
            }
        } catch (const std::runtime_error &) {
            place = path; // The results still show, and the file counts as missing.
        }
        session.sideFiles[placeOf[path] = place] = files;
    }
    if (!placeOf.empty())
        changeSideFiles(session, [&](const Path &path) {
            return placeOf.contains(path) ? placeOf[path] : path;
        });
}

} // namespace shiftlab
