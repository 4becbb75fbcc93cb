#include "core/platform/Process.h"

#include <cstdlib>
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

void exitQuickly(int status)
{
#if __has_feature(address_sanitizer)
    std::exit(status); // NOLINT(concurrency-mt-unsafe): the check for leaks runs here.
#else
    std::fflush(nullptr);
    std::quick_exit(status);
#endif
}

} // namespace shiftlab
