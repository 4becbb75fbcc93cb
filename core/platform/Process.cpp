#include "core/platform/Process.h"

#include <unistd.h>

namespace shiftlab {

std::filesystem::path programPath()
{
    return std::filesystem::read_symlink("/proc/self/exe");
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

} // namespace shiftlab
