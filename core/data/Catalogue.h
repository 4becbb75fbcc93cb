#pragma once

#include "core/base/RunContext.h"
#include "core/data/Dataset.h"
#include "core/data/Preprocessing.h"

namespace shiftlab {

/// A dataset of a benchmark: a file to download, or a folder in the benchmark's archive.
struct BenchmarkPart
{
    std::string path;
    std::string sha256; ///< Of a file, if it is known.
    Index images = 0;   ///< How many a folder holds.
};

/// A public dataset that Shiftlab can fetch.
struct Benchmark
{
    std::string id;
    std::string name;
    std::string description;
    std::string credit;
    double bytes = 0; ///< To download; 0 if unknown.
    Preprocessing preprocessing = Preprocessing::None;

    /// What the parts' paths are appended to; or, if there is a `commit`, a ZIP archive of a
    /// repository at that commit.
    std::string url;
    std::string commit;
    std::vector<BenchmarkPart> parts;

    bool holdsImages() const { return !commit.empty(); }
};

/// The built-in catalogue, or the one in the file that SHIFTLAB_CATALOGUE names.
std::vector<Benchmark> readCatalogue();

/// Throws an InputError that lists the ids.
Benchmark benchmarkNamed(std::string_view id);

/// Where it is kept, in the cache folder.
Path benchmarkFolder(const Benchmark &benchmark);

/// Whether every part is there, unverified.
bool isDownloaded(const Benchmark &benchmark);

/// Downloads what is absent or fails its check, and returns what to import.
std::vector<DatasetOrigin> fetchBenchmark(const Benchmark &benchmark, RunContext &context);

} // namespace shiftlab
