#include "core/base/DraftFile.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"
#include "core/base/OutputFile.h"
#include "core/platform/FileSystem.h"

#include <random>

namespace shiftlab {
namespace {

std::string draftPrefix(const Path &file)
{
    return fmt::format(".shiftlab-{:x}-", hashOf(file.filename().native()));
}

} // namespace

DraftFile::DraftFile(const Path &file)
    : m_file(weakly_canonical(absolute(file))),
      m_draft(m_file.parent_path()
              / fmt::format("{}{:x}", draftPrefix(m_file), std::random_device()()))
{
    if (is_other(m_file))
        throw InputError("{}: cannot write: it is not a file", file.string());
}

DraftFile::~DraftFile()
{
    std::error_code ignored;
    remove_all(m_draft, ignored);
}

void DraftFile::commit()
{
    if (std::error_code ignored; exists(m_file, ignored))
        permissions(m_draft, status(m_file).permissions(), ignored);
    // To outlive a power cut, the content goes to the disk before the rename, and the folder after.
    syncToDisk(m_draft);
    if (std::rename(m_draft.c_str(), m_file.c_str()) != 0)
        throwFileError(m_file, "write");
    syncToDisk(m_file.parent_path());
}

void DraftFile::removeStrays() const
{
    const std::string prefix = draftPrefix(m_file);
    std::error_code ignored;
    for (const Path &other : std::filesystem::directory_iterator(m_file.parent_path(), ignored)) {
        if (other != m_draft && other.filename().string().starts_with(prefix))
            remove(other, ignored);
    }
}

} // namespace shiftlab
