#include "core/base/DraftFile.h"

#include "core/base/Error.h"

#include <random>

namespace shiftlab {

DraftFile::DraftFile(const Path &file)
    : m_file(weakly_canonical(absolute(file))),
      m_draft(m_file.parent_path() / fmt::format(".shiftlab-{:x}", std::random_device()()))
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
    rename(m_draft, m_file);
}

} // namespace shiftlab
