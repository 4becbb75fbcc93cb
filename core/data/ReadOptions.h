#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

enum class Orientation { Automatic, Rows, Columns };

constexpr auto choiceNames(Orientation /*unused*/)
{
    return names("auto", "rows", "columns");
}

enum class MissingValues { Refuse, Drop, Mean, Zero };

constexpr auto choiceNames(MissingValues /*unused*/)
{
    return names("refuse", "drop", "mean", "zero");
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
    MissingValues missing = MissingValues::Refuse;

    Header header = Header::Automatic;
    Separator separator = Separator::Automatic;
    DecimalMark decimal = DecimalMark::Automatic;
    std::string encoding;
    int width = 0;
    FirstIndex firstIndex = FirstIndex::Automatic;

    std::string labelFile;
    std::string nameFile;
    std::string images;
    std::string backbone;

    // Shiftlab sets these.
    std::string order;
    std::string anchor;
};

/// The value of `labels`, `names` or `domains` that says that the file has none.
inline constexpr std::string_view noneOption = "none";

/// The options that may hold a path.
inline constexpr auto pathOptions = names("label-file", "name-file", "images", "backbone");

const Schema<ReadOptions> &readOptionsSchema();

} // namespace shiftlab
