#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

enum class Orientation { Automatic, Rows, Columns };

constexpr auto choiceNames(Orientation /*unused*/)
{
    return names("auto", "rows", "columns");
}

enum class MissingValues { Keep, Refuse, Drop, Mean, Zero };

constexpr auto choiceNames(MissingValues /*unused*/)
{
    return names("keep", "refuse", "drop", "mean", "zero");
}

enum class Header { Automatic, Yes, No };

constexpr auto choiceNames(Header /*unused*/)
{
    return names("auto", "yes", "no");
}

enum class Separator { Automatic, Tab, Semicolon, Bar, Comma, Space };

constexpr auto choiceNames(Separator /*unused*/)
{
    return names("auto", "tab", "semicolon", "bar", "comma", "space");
}

enum class DecimalMark { Automatic, Point, Comma };

constexpr auto choiceNames(DecimalMark /*unused*/)
{
    return names("auto", "point", "comma");
}

enum class FirstIndex { Automatic, Zero, One };

constexpr auto choiceNames(FirstIndex /*unused*/)
{
    return names("auto", "0", "1");
}

enum class DateOrder { Automatic, DayFirst, MonthFirst };

constexpr auto choiceNames(DateOrder /*unused*/)
{
    return names("auto", "day-first", "month-first");
}

/// Whose rules guess what a file does not say. A session that version 0.2 saved asks for that
/// version's, so that its datasets stay the ones that its results describe.
enum class Rules { Current, Version02 };

constexpr auto choiceNames(Rules /*unused*/)
{
    return names("current", "0.2");
}

/// How to read a file, where the file does not say. Empty text leaves the choice to the reader.
struct ReadOptions
{
    std::string features;
    std::string labels;
    Orientation samples = Orientation::Automatic;
    std::string names;
    std::string domains;
    std::string domain;
    std::string ignore;
    std::string keep;
    MissingValues missing = MissingValues::Keep;
    std::string unlabelled;
    bool matchCase = false;
    std::string classes; ///< See ClassNames.h.

    // The columns that the user gave each type.
    std::string number;
    std::string category;
    std::string yesNo;
    std::string date;

    Header header = Header::Automatic;
    Separator separator = Separator::Automatic;
    DecimalMark decimal = DecimalMark::Automatic;
    DateOrder dateOrder = DateOrder::Automatic;
    std::string encoding;
    std::string sheet;
    int width = 0;
    FirstIndex firstIndex = FirstIndex::Automatic;

    std::string labelFile;
    std::string nameFile;
    std::string images;
    std::string backbone;
    double white = 0;

    // Shiftlab sets these.
    std::string expect; ///< See ExpectedColumns.h.
    std::string anchor;
    Rules rules = Rules::Current;
    std::string order; ///< Only the rules of version 0.2 follow it.

    bool hasOldRules() const { return rules == Rules::Version02; }
};

/// The value of `labels`, `names` or `domains` that says that the file has none.
inline constexpr std::string_view noneOption = "none";

/// The options that may hold a path.
inline constexpr auto pathOptions = names("label-file", "name-file", "images", "backbone");

const Schema<ReadOptions> &readOptionsSchema();

} // namespace shiftlab
