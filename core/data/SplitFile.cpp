#include "core/data/SplitFile.h"

#include "core/base/FileErrors.h"
#include "core/data/Origin.h"
#include "core/data/readers/ArrayFile.h"

namespace shiftlab {
namespace {

Path findSplitFile(const Path &folder, const Dataset &source, const Dataset &target)
{
    std::vector<Path> found;
    for (const auto &entry : std::filesystem::directory_iterator(folder)) {
        const Path &file = entry.path();
        if (file.extension() == ".mat" && !file.filename().string().starts_with('.')
            && namesPair(file, source, target))
            found.push_back(file);
    }
    if (found.size() != 1) {
        throw InputError("{}: {} split file is named for {} to {}; choose the file itself",
                         folder.string(), found.empty() ? "no" : "more than one", source.name,
                         target.name);
    }
    return found.front();
}

const ArrayInfo *findList(const ArrayFile &file, std::string_view field, std::size_t trial)
{
    return file.find(fmt::format("{}{{{}}}", field, trial));
}

Indices readRows(ArrayFile &file, const std::string &side, std::size_t trial,
                 const Dataset &dataset)
{
    const ArrayInfo *train = findList(file, "train." + side, trial);
    if (!train || train->size() == 0)
        return {};
    // Training and test rows together give the size of the dataset that the file was made for.
    if (const ArrayInfo *test = findList(file, "test." + side, trial);
        test && test->size() > 0 && train->size() + test->size() != dataset.size()) {
        throw InputError("it splits a {} of {}, and {} has {}", side,
                         counted(train->size() + test->size(), "row"), dataset.name,
                         dataset.size());
    }
    Indices rows;
    for (const double number : file.readNumbers(*train)) {
        if (!(number >= 1 && number <= double(dataset.size())))
            throw InputError("{} lists row {}, and {} has rows 1 to {}", train->name, number,
                             dataset.name, dataset.size());
        rows.push_back(Index(number) - 1);
    }
    return rows;
}

} // namespace

bool namesPair(const Path &file, const Dataset &source, const Dataset &target)
{
    const std::string stem = lowerCase(file.stem().string());
    // A dataset that the user has renamed still answers to its file's name.
    const auto isCalled = [](const Dataset &dataset, std::string_view word) {
        return lowerCase(dataset.name).contains(word)
               || lowerCase(datasetName(dataset.origin)).contains(word);
    };
    return std::ranges::any_of(split(stem, '_'), [&](std::string_view word) {
        const auto sides = split(word, '-');
        return sides.size() == 2 && !sides[0].empty() && !sides[1].empty()
               && isCalled(source, sides[0]) && isCalled(target, sides[1]);
    });
}

std::vector<PublishedSplit> readPublishedSplits(const Path &fileOrFolder, const Dataset &source,
                                                const Dataset &target)
{
    const Path path =
        is_directory(fileOrFolder) ? findSplitFile(fileOrFolder, source, target) : fileOrFolder;
    requireReadableFile(path);
    return readingFile(path, [&] {
        const auto file = openMatFile(path);
        std::vector<PublishedSplit> splits;
        for (std::size_t trial = 1; findList(*file, "train.source", trial); ++trial)
            splits.push_back({readRows(*file, "source", trial, source),
                              readRows(*file, "target", trial, target)});
        if (splits.empty())
            throw InputError("it has no cells train.source; it holds {}", listed(file->arrays()));
        return splits;
    });
}

} // namespace shiftlab
