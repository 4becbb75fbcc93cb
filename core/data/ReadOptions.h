#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

enum class Orientation { Automatic, Rows, Columns };

constexpr auto choiceNames(Orientation /*unused*/)
{
    return names("auto", "rows", "columns");
}

/// How to read a file, where the file does not say.
struct ReadOptions
{
    std::string features;
    std::string labels;
    Orientation samples = Orientation::Automatic;
};

/// The value of `labels` that reads a file as unlabelled.
inline constexpr std::string_view noLabelsOption = "none";

const Schema<ReadOptions> &readOptionsSchema();

} // namespace shiftlab
