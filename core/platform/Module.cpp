#include "core/platform/Module.h"

#include <fmt/format.h>

#include <stdexcept>

#include <dlfcn.h>

namespace shiftlab {

void *moduleSymbol(std::string_view module, const char *name)
{
    const std::string file = fmt::format("shiftlab_{}.so", module);
    void *library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol) {
        throw std::runtime_error(
            fmt::format("the {} module cannot be loaded: {}", module, dlerror()));
    }
    return symbol;
}

} // namespace shiftlab
