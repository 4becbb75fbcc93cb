#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// Copies a value's members to or from a ViewState. A type lists them once, for both directions,
/// in a function `visitFields(Fields &, Type &)`.
class Fields
{
public:
    enum Direction { Save, Load };

    Fields(ViewState &state, Direction direction) : m_state(state), m_direction(direction) {}

    void operator()(const std::string &name, Matrix &value);
    void operator()(const std::string &name, Vector &value);
    void operator()(const std::string &name, std::string &value);
    void operator()(const std::string &name, Strings &value);
    void operator()(const std::string &name, std::optional<double> &value);

    template <typename Number>
        requires std::is_arithmetic_v<Number>
    void operator()(const std::string &name, Number &value)
    {
        std::optional<double> real = double(value);
        (*this)(name, real);
        value = Number(real.value_or(0));
    }

    /// A vector or an array of numbers.
    template <typename Numbers, typename Number = Numbers::value_type>
    void operator()(const std::string &name, Numbers &values)
    {
        using Column = Eigen::Map<Eigen::VectorX<Number>>;
        Vector reals = Column(values.data(), std::ssize(values)).template cast<double>();
        (*this)(name, reals);
        if constexpr (requires { values.resize(0); })
            values.resize(reals.size());
        if (reals.size() == std::ssize(values))
            Column(values.data(), reals.size()) = reals.cast<Number>();
    }

private:
    ViewState &m_state;
    Direction m_direction;
};

} // namespace shiftlab
