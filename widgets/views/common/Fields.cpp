#include "widgets/views/common/Fields.h"

namespace shiftlab {

void Fields::operator()(const std::string &name, Matrix &value)
{
    if (m_direction == Save && value.size() > 0)
        m_state.arrays[name] = share(value);
    else if (m_direction == Load && m_state.arrays.contains(name))
        value = *m_state.arrays[name];
}

void Fields::operator()(const std::string &name, Vector &value)
{
    Matrix column = value;
    (*this)(name, column);
    value = column.reshaped();
}

void Fields::operator()(const std::string &name, std::string &value)
{
    if (m_direction == Save)
        m_state.settings[name] = value;
    else
        value = m_state.settings[name];
}

void Fields::operator()(const std::string &name, Strings &value)
{
    std::size_t count = value.size();
    (*this)(name, count);
    value.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        (*this)(fmt::format("{} {}", name, i), value[i]);
}

void Fields::operator()(const std::string &name, std::optional<double> &value)
{
    std::string text = value ? formatReal(*value) : "";
    (*this)(name, text);
    value = parseReal(text);
}

} // namespace shiftlab
