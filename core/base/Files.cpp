#include "core/base/Files.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"

#include <cstdio>
#include <memory>
#include <random>

#include <fcntl.h>
#include <unistd.h>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, decltype([](std::FILE *file) { std::fclose(file); })>;

[[noreturn]] void fail(const Path &path, std::string_view action, int code = errno)
{
    throw InputError("{}: cannot {}: {}", path.string(), action,
                     std::generic_category().message(code));
}

void writeParts(const Path &path, const Path &shownPath, const char *mode,
                std::initializer_list<std::string_view> parts)
{
    const File file(std::fopen(path.c_str(), mode));
    if (!file)
        fail(shownPath, "write");
    for (const std::string_view part : parts) {
        if (std::fwrite(part.data(), 1, part.size(), file.get()) != part.size())
            fail(shownPath, "write");
    }
    // Pipes and terminals have nothing to sync, and say EINVAL.
    if (std::fflush(file.get()) != 0 || (fsync(fileno(file.get())) != 0 && errno != EINVAL))
        fail(shownPath, "write");
}

/// A rename outlives a power cut only once its folder is on disk.
void syncFolder(const Path &folder)
{
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

} // namespace

void requireReadableFile(const Path &path)
{
    if (access(path.c_str(), R_OK) != 0)
        fail(path, "read");
    if (!fs::is_regular_file(path))
        throw InputError("{}: cannot read: it is not a file", path.string());
}

std::string readFile(const Path &path, std::size_t most)
{
    requireReadableFile(path);
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file)
        fail(path, "read");
    const std::size_t size = std::min<std::size_t>(fs::file_size(path), most);
    requireMemory(double(size), path.string());
    std::string bytes;
    bytes.resize_and_overwrite(
        size, [&](char *data, std::size_t) { return std::fread(data, 1, size, file.get()); });
    if (std::ferror(file.get()) != 0)
        fail(path, "read");
    return bytes;
}

void requireWritableFile(const Path &path)
{
    std::error_code ignored;
    if (path.empty() || fs::is_directory(path, ignored))
        fail(path, "write", EISDIR);
    const Path tested = fs::exists(path, ignored) ? path : fs::absolute(path).parent_path();
    if (access(tested.c_str(), W_OK) != 0)
        fail(path, "write");
}

void writeFileAtomically(const Path &path, std::initializer_list<std::string_view> parts)
{
    requireWritableFile(path);
    if (fs::is_other(path)) { // /dev/stdout, say, which must not be replaced.
        writeParts(path, path, "wbe", parts);
        return;
    }

    const Path target = fs::weakly_canonical(fs::absolute(path)); // A link stays a link.
    const Path draft = target.parent_path() / fmt::format(".shiftlab-{:x}", std::random_device()());
    std::error_code error;
    try {
        writeParts(draft, path, "wbxe", parts);
        if (fs::exists(target))
            fs::permissions(draft, fs::status(target).permissions(), error);
        if (std::rename(draft.c_str(), target.c_str()) != 0)
            fail(path, "write");
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
    syncFolder(target.parent_path());
}

} // namespace shiftlab
