#include "core/data/Catalogue.h"

#include "core/base/Download.h"
#include "core/base/DraftFile.h"
#include "core/base/Zip.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <ranges>

namespace shiftlab {
namespace {

constexpr std::string_view builtInCatalogue =
#include "catalogue.json.inc"
    ;

/// Whether a path from a catalogue or an archive stays inside the folder that it is put under.
bool staysInside(const Path &path)
{
    return !path.empty() && path.is_relative() && !std::ranges::contains(path, Path(".."));
}

Benchmark parseBenchmark(const nlohmann::json &entry)
{
    Benchmark benchmark{entry.at("id"),
                        entry.at("name"),
                        entry.value("description", ""),
                        entry.value("credit", ""),
                        entry.value("bytes", 0.0),
                        parseChoice<Preprocessing>(entry.value("preprocess", "none"), "preprocess"),
                        entry.at("url"),
                        entry.value("commit", "")};
    for (const nlohmann::json &part : entry.at("parts")) {
        benchmark.parts.push_back(
            {part.at("path"), part.value("sha256", ""), part.value("images", 0)});
        if (!staysInside(benchmark.id) || !staysInside(benchmark.parts.back().path))
            throw InputError("the id and the paths of '{}' must be relative, without '..'",
                             benchmark.id);
    }
    return benchmark;
}

bool isIntact(const BenchmarkPart &part, const Path &folder, const std::stop_token &stop)
{
    try {
        if (part.sha256.empty() && part.images == 0) // A download appears only when it is whole.
            return is_regular_file(folder / part.path);
        return part.sha256.empty() ? std::ssize(findImages(folder / part.path, stop)) == part.images
                                   : sha256OfFile(folder / part.path) == part.sha256;
    } catch (const std::runtime_error &) {
        throwIfCancelled(stop);
        return false;
    }
}

/// Where a file of the archive goes, or nowhere. The part `caltech` takes in `Caltech10/`.
Path placeOf(const std::string &name, const Benchmark &benchmark)
{
    for (const BenchmarkPart &part : benchmark.parts) {
        const auto slash = name.find('/', part.path.size());
        if (slash != std::string::npos && lowerCase(name).starts_with(lowerCase(part.path)))
            return part.path + name.substr(slash);
    }
    return {};
}

/// An archive's bytes may change while its files do not, so it is checked by the commit that it
/// names, the CRC of each file, and the number of images in each part.
void unpackImages(const Benchmark &benchmark, const Path &archivePath, const Path &folder,
                  RunContext &context)
{
    ZipReader archive(archivePath);
    if (archive.comment() != benchmark.commit)
        throw InputError("it is not an archive of commit {}", benchmark.commit);
    const Strings entries = archive.entries();
    for (const auto &[i, entry] : std::views::enumerate(entries)) {
        context.report(double(i) / double(entries.size()), "unpacking " + benchmark.name);
        const Path name =
            placeOf(entry.substr(entry.find('/') + 1), benchmark); // REPOSITORY-COMMIT/
        if (!isImageName(entry) || !staysInside(name))
            continue;
        create_directories((folder / name).parent_path());
        if (!(std::ofstream(folder / name, std::ios::binary) << archive.read(entry) << std::flush))
            throw InputError("cannot write under {}; is the disk full?",
                             folder.parent_path().string());
    }
    for (const BenchmarkPart &part : benchmark.parts) {
        if (!isIntact(part, folder, context.stop()))
            throw InputError("it does not hold {} in {}", counted(part.images, "image"), part.path);
    }
}

void fetchImages(const Benchmark &benchmark, const Path &folder, RunContext &context)
{
    const DraftFile archive(folder);
    download(benchmark.url, archive.path(), context, {.activity = "downloading " + benchmark.name});
    const DraftFile unpacked(folder);
    try {
        unpackImages(benchmark, archive.path(), unpacked.path(), context);
    } catch (const InputError &error) {
        throw InputError("{} was discarded: {}", benchmark.url, error.what());
    }
    for (const BenchmarkPart &part : benchmark.parts) {
        remove_all(folder / part.path);
        create_directories((folder / part.path).parent_path());
        rename(unpacked.path() / part.path, folder / part.path);
    }
}

} // namespace

std::vector<Benchmark> readCatalogue()
{
    const std::string file = environmentVariable("SHIFTLAB_CATALOGUE");
    const std::string text = file.empty() ? std::string(builtInCatalogue) : readFile(file);
    try {
        std::vector<Benchmark> catalogue;
        for (const nlohmann::json &entry : nlohmann::json::parse(text))
            catalogue.push_back(parseBenchmark(entry));
        if (catalogue.empty())
            throw InputError("it lists no benchmark");
        return catalogue;
    } catch (const std::exception &error) {
        throw InputError("{}: {}", file, error.what());
    }
}

Benchmark benchmarkNamed(std::string_view id)
{
    const std::vector<Benchmark> catalogue = readCatalogue();
    const auto found = std::ranges::find(catalogue, id, &Benchmark::id);
    if (found == catalogue.end())
        throw InputError("there is no benchmark '{}'; the catalogue has {}", id,
                         joined(catalogue | std::views::transform(&Benchmark::id)));
    return *found;
}

Path benchmarkFolder(const Benchmark &benchmark)
{
    return cacheFolder() / "benchmarks" / benchmark.id;
}

bool isDownloaded(const Benchmark &benchmark)
{
    return std::ranges::all_of(benchmark.parts, [&](const BenchmarkPart &part) {
        std::error_code ignored;
        return exists(benchmarkFolder(benchmark) / part.path, ignored);
    });
}

std::vector<DatasetOrigin> fetchBenchmark(const Benchmark &benchmark, RunContext &context)
{
    const Path folder = benchmarkFolder(benchmark);
    std::vector<DatasetOrigin> origins;
    for (const BenchmarkPart &part : benchmark.parts) {
        origins.push_back({folder / part.path});
        if (isIntact(part, folder, context.stop()))
            continue;
        if (benchmark.holdsImages())
            fetchImages(benchmark, folder, context);
        else
            download(benchmark.url + part.path, folder / part.path, context,
                     {.sha256 = part.sha256});
    }
    return origins;
}

} // namespace shiftlab
