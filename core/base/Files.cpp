#include "core/base/Files.h"

#include "core/base/DraftFile.h"
#include "core/base/Error.h"
#include "core/base/FileErrors.h"
#include "core/base/Memory.h"
#include "core/base/OutputFile.h"
#include "core/platform/FileSystem.h"

#include <cstdio>
#include <memory>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, decltype([](std::FILE *file) { std::fclose(file); })>;

} // namespace

void requireReadableFile(const Path &path)
{
    if (!mayRead(path))
        throwFileError(path, "read");
    if (!fs::is_regular_file(path))
        throw InputError("{}: cannot read: it is not a file", path.string());
}

std::string readFile(const Path &path, std::size_t most)
{
    requireReadableFile(path);
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file)
        throwFileError(path, "read");
    const std::size_t size = std::min<std::size_t>(fs::file_size(path), most);
    requireMemory(double(size), path.string());
    std::string bytes;
    bytes.resize_and_overwrite(
        size, [&](char *data, std::size_t) { return std::fread(data, 1, size, file.get()); });
    if (std::ferror(file.get()) != 0)
        throwFileError(path, "read");
    if (bytes.size() < size && fs::file_size(path) < size)
        throwChangedWhileRead(path);
    return bytes;
}

void requireWritableFile(const Path &path)
{
    std::error_code ignored;
    if (path.empty() || fs::is_directory(path, ignored))
        throwFileError(path, "write", EISDIR);
    if (fs::exists(path, ignored) && !mayWrite(path))
        throwFileError(path, "write");
    // The new content is first written beside the old file, so the folder must be writable too.
    const Path folder = fs::weakly_canonical(fs::absolute(path), ignored).parent_path();
    if (!fs::is_other(path, ignored) && !mayWrite(folder))
        throwFileError(path, "write");
}

void writeFileAtomically(const Path &path, std::initializer_list<std::string_view> parts)
{
    if (path == "/dev/stdout") { // Opening it again would empty a log that it is appended to.
        for (const std::string_view part : parts)
            fmt::print("{}", part);
        if (std::fflush(stdout) != 0)
            throwFileError(path, "write");
        return;
    }
    requireWritableFile(path);
    const auto writeTo = [&](const Path &place) {
        OutputFile file(place, path);
        for (const std::string_view part : parts)
            file.write(part);
        file.sync();
    };
    if (fs::is_other(path)) { // A pipe or a device, which must not be replaced.
        writeTo(path);
        return;
    }
    DraftFile draft(path);
    writeTo(draft.path());
    draft.commit();
}

} // namespace shiftlab
