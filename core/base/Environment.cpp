#include "core/base/Environment.h"

namespace shiftlab {

Path cacheFolder()
{
    if (const Path chosen = environmentVariable("SHIFTLAB_CACHE"); !chosen.empty())
        return chosen;
    const Path shared = environmentVariable("XDG_CACHE_HOME");
    return (shared.empty() ? Path(environmentVariable("HOME")) / ".cache" : shared) / "shiftlab";
}

std::string environmentVariable(const char *name)
{
    const char *value = std::getenv(name);
    return value ? value : "";
}

} // namespace shiftlab
