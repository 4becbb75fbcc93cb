#pragma once

#include <string>
#include <string_view>

namespace shiftlab {

enum class FieldRole { Unknown, Features, Labels, Names, Domains, Queries };

/// What the name of a variable or a column says about it.
struct FieldName
{
    FieldRole role = FieldRole::Unknown;
    std::string qualifier; ///< The rest of the name: "src" in X_src, "amazon" in amazon/labels.
    int rank = 0;          ///< Among names of one role, the lowest is the most telling.
};

FieldName parseFieldName(std::string_view name);

/// Whether a heading is one such as `notes` or `date`.
bool isRemark(std::string_view heading);

} // namespace shiftlab
