#include "core/data/readers/Formats.h"

#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/Gzip.h"
#include "core/data/readers/SparseArrays.h"
#include "core/data/readers/TextFormats.h"
#include "core/data/readers/Workbook.h"

namespace shiftlab {
namespace {

void refuseKnownKinds(const Path &path, const std::string &extension)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> advice{
        {{".xls .xlsb .ods .numbers",
          "a kind of spreadsheet that cannot be read; save it as xlsx or CSV"},
         {".pkl .pickle .pt .pth .joblib", "a Python pickle; save the arrays with numpy.savez"},
         {".feather .arrow", "an Arrow table; save it as Parquet or CSV"},
         {".zip .tgz .tar .bz2 .xz .7z .rar", "an archive; unpack it first"},
         {".shiftlab", "a session, not a dataset"}}};
    for (const auto &[extensions, what] : advice) {
        if (std::ranges::contains(split(extensions, ' '), extension))
            throw InputError("it is {}", what);
    }
    if (isImageName(path.string()))
        throw InputError("it is a single image; choose its folder");
}

} // namespace

std::unique_ptr<ArrayFile> openArrayFile(const Path &path, const ReadOptions &options)
{
    const std::string extension = lowerCase(path.extension().string());
    refuseKnownKinds(path,
                     extension == ".gz" ? lowerCase(path.stem().extension().string()) : extension);
    const std::string start = readFile(path, 8);
    if (start.empty())
        throw InputError("the file is empty");
    if (isWorkbook(path))
        return nullptr;
    if (extension == ".safetensors")
        return openSafetensorsFile(path);
    if (start.starts_with("\x93NUMPY") || extension == ".npy")
        return openNpyFile(path);
    const auto whole = [&](std::unique_ptr<ArrayFile> file) {
        return options.hasOldRules() ? std::move(file) : withSparseMatrices(std::move(file));
    };
    if (start.starts_with("PK\3\4") || extension == ".npz")
        return whole(openNpzFile(path));
    if (start.starts_with("\x89HDF")
        || std::ranges::contains(names(".h5", ".hdf5", ".h5ad"), extension))
        return whole(openHdf5File(path));
    if (start == "MATLAB 5" || start == "MATLAB 7" || extension == ".mat")
        return options.hasOldRules() ? openMatFile(path) : openMatSamples(path);
    return nullptr;
}

std::unique_ptr<TextFile> openTextFile(const Path &path, const ReadOptions &options)
{
    if (isWorkbook(path))
        return std::make_unique<TextFile>(TextFile::Content{sheetAsCsv(path, options.sheet)});
    if (isGzipFile(path))
        return std::make_unique<TextFile>(TextFile::Content{readGzipFile(path)}, options.encoding);
    return std::make_unique<TextFile>(path, options.encoding);
}

SourceKind formatOf(const TextFile &file)
{
    constexpr std::size_t linesToTry = 12;
    std::string_view text = file.text();
    Index libsvm = 0;
    Index images = 0;
    Index others = 0;
    for (std::size_t tried = 0; tried < linesToTry && !text.empty();) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        const std::string_view line = trimmed(text.substr(0, end + 1));
        text.remove_prefix(end + 1);
        if (line.find_first_not_of(",;\t ") == std::string_view::npos || line.starts_with('%')
            || line.starts_with('#'))
            continue;
        const std::string start = lowerCase(line.substr(0, 10));
        if (start.starts_with("@relation") || start == "@attribute")
            return SourceKind::Arff;
        ++tried;
        // A lone number gets no vote, since LIBSVM writes a row of zeros as just its label.
        if (!parseReal(line))
            ++(isLibsvmLine(line) ? libsvm : isImageListLine(line) ? images : others);
    }
    if (libsvm > others)
        return SourceKind::Libsvm;
    return images > 0 && images >= others ? SourceKind::ImageList : SourceKind::Table;
}

} // namespace shiftlab
