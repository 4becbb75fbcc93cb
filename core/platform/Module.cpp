#include "core/platform/Module.h"

#include <fmt/format.h>

#include <stdexcept>

#include <dlfcn.h>

namespace shiftlab {

namespace {

std::string moduleFile(std::string_view module)
{
    return fmt::format("shiftlab_{}.so", module);
}

} // namespace

bool hasModule(std::string_view module)
{
    // Asked not to load it, dlopen() sets an error only if it finds no such file.
    dlerror();
    return dlopen(moduleFile(module).c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr
           || dlerror() == nullptr;
}

void *moduleSymbol(std::string_view module, const char *name)
{
    void *library = dlopen(moduleFile(module).c_str(), RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol) {
        throw std::runtime_error(
            fmt::format("the {} module cannot be loaded: {}", module, dlerror()));
    }
    return symbol;
}

} // namespace shiftlab
