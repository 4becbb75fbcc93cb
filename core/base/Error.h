#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <stop_token>
#include <string>

namespace shiftlab {

/// A failure whose message is one line, fit to show to the user.
class Error : public std::runtime_error
{
public:
    template <typename... Arguments>
    explicit Error(fmt::format_string<Arguments...> format, Arguments &&...arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...))
    {
    }
};

/// A file, a parameter or a choice that the user can correct.
class InputError : public Error
{
public:
    using Error::Error;
};

/// A computation that cannot go on with the numbers it was given.
class NumericalError : public Error
{
public:
    using Error::Error;
};

/// Unwinds a computation that was asked to stop.
class Cancelled : public Error
{
public:
    Cancelled();
};

void throwIfCancelled(const std::stop_token &stop);

/// What to tell the user about any exception.
std::string messageOf(const std::exception &exception);

} // namespace shiftlab
