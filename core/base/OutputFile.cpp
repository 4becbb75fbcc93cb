#include "core/base/OutputFile.h"

#include "core/base/Error.h"
#include "core/platform/FileSystem.h"

namespace shiftlab {

void throwFileError(const Path &path, std::string_view action, int code)
{
    throw InputError("{}: cannot {}: {}", path.string(), action,
                     std::generic_category().message(code));
}

OutputFile::OutputFile(const Path &path, Path shownPath)
    : m_shownPath(std::move(shownPath)), m_file(std::fopen(path.c_str(), "wbe"), std::fclose)
{
    if (!m_file)
        throwFileError(m_shownPath, "write");
}

void OutputFile::write(std::string_view bytes)
{
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), m_file.get()) != bytes.size())
        throwFileError(m_shownPath, "write");
}

void OutputFile::rewind()
{
    if (std::fseek(m_file.get(), 0, SEEK_SET) != 0)
        throwFileError(m_shownPath, "write");
}

void OutputFile::sync()
{
    if (!syncToDisk(m_file.get()))
        throwFileError(m_shownPath, "write");
}

} // namespace shiftlab
