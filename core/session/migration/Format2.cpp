#include "core/session/migration/Format2.h"

namespace shiftlab {

namespace format2 {

const SharedMatrix &arrayIn(const Arrays &arrays, const std::string &name)
{
    const auto found = arrays.find(name);
    if (found == arrays.end() || !found->second)
        throw InputError("it lacks the array '{}'", name);
    return found->second;
}

const std::string &textIn(const Parameters &texts, const std::string &name)
{
    const auto found = texts.find(name);
    if (found == texts.end())
        throw InputError("it lacks the value '{}'", name);
    return found->second;
}

std::size_t countIn(const Parameters &texts, const std::string &name, std::size_t most)
{
    const double count = parseReal(textIn(texts, name)).value_or(-1);
    if (!(count >= 0 && count <= double(most)))
        throw InputError("its count of '{}' is wrong", name);
    return std::size_t(count);
}

const DatasetRecord &recordNamed(const Session &session, const std::string &name)
{
    static const DatasetRecord none;
    const auto found = std::ranges::find(session.datasets, name, &DatasetRecord::name);
    return found == session.datasets.end() ? none : *found;
}

} // namespace format2

} // namespace shiftlab
