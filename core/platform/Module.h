#pragma once

#include <string_view>

namespace shiftlab {

/// The address of `name` in shiftlab_MODULE.so, which is loaded on first use and stays loaded.
/// Modules lie in lib/shiftlab, a folder that linking the core puts on the run path.
/// Throws std::runtime_error with the system's reason if the module or the name is missing.
void *moduleSymbol(std::string_view module, const char *name);

/// Whether shiftlab_MODULE.so lies on the run path. It is not loaded.
bool hasModule(std::string_view module);

/// An `extern "C"` function of a module. A module holds a library that is slow to load, so that
/// only the jobs that need the library pay for it.
template <typename Function>
Function *moduleFunction(std::string_view module, const char *name)
{
    return reinterpret_cast<Function *>(moduleSymbol(module, name));
}

} // namespace shiftlab
