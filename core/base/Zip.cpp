#include "core/base/Zip.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"

#include <zip.h>

namespace shiftlab {

ZipReader::ZipReader(const Path &path)
    : m_archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard)
{
    if (!m_archive)
        throw InputError("it is not a ZIP or NPZ archive, or it is cut short");
}

Strings ZipReader::entries() const
{
    Strings names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(m_archive.get(), 0); ++i) {
        if (const char *name = zip_get_name(m_archive.get(), i, 0))
            names.emplace_back(name);
    }
    return names;
}

std::string ZipReader::comment() const
{
    const char *text = zip_get_archive_comment(m_archive.get(), nullptr, 0);
    return text ? text : "";
}

std::string ZipReader::read(const std::string &entry, std::size_t most, const std::stop_token &stop)
{
    zip_stat_t status;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen(m_archive.get(), entry.c_str(), 0), zip_fclose);
    if (!file || zip_stat(m_archive.get(), entry.c_str(), 0, &status) != 0)
        throw InputError("{} cannot be read: {}", entry, zip_strerror(m_archive.get()));
    const std::size_t size = std::min<std::size_t>(status.size, most);
    requireMemory(double(size), entry);
    std::string bytes;
    bytes.resize_and_overwrite(size, [&](char *data, std::size_t) {
        constexpr std::size_t step = 1 << 20;
        std::size_t done = 0;
        while (done < size && !stop.stop_requested()) {
            const zip_int64_t count =
                zip_fread(file.get(), data + done, std::min(step, size - done));
            if (count <= 0)
                break;
            done += count;
        }
        return done;
    });
    throwIfCancelled(stop);
    char past = 0; // libzip compares the CRC on reaching the end.
    if (bytes.size() != size || (size == status.size && zip_fread(file.get(), &past, 1) != 0))
        throw InputError("{} is damaged or cut short", entry);
    return bytes;
}

void writeZip(const Path &path, const std::vector<std::pair<std::string, std::string>> &entries,
              std::string_view comment)
{
    ZipArchive archive(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw InputError("cannot write: {}",
                             archive ? zip_strerror(archive.get()) : "the archive does not open");
    };
    require(archive != nullptr);
    for (const auto &[name, bytes] : entries) {
        zip_source_t *source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, 0);
        require(index >= 0 && zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0);
    }
    zip_set_archive_comment(archive.get(), std::to_address(comment.begin()), comment.size());
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();
}

} // namespace shiftlab
