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

/// What a whole heading suggests about a column, if its content agrees.
enum class HeadingHint {
    None,
    Remark,  ///< notes, url
    Time,    ///< date, timestamp
    Weight,  ///< sample_weight
    Fold,    ///< fold
    Outcome, ///< churn, diagnosis
    Entity,  ///< patient, customer
};

HeadingHint hintOf(std::string_view heading);

} // namespace shiftlab
