#pragma once

#include "core/base/Files.h"

#include <map>

namespace shiftlab::testing {

/// Gives a file's bytes to one of the project's parsers. It may write beside the file. Anything
/// but a return or an InputError is a fault.
using Parser = void (*)(const Path &file);

/// By the extension of their seeds, which are the files anywhere in tests/data that have it.
const std::map<std::string, Parser, std::less<>> &parsers();

/// Writes the bytes into `folder` and parses them. Returns the refusal, if there is one.
std::string parseBytes(std::string_view parser, std::string_view bytes, const Path &folder);

} // namespace shiftlab::testing
