#pragma once

#include "core/data/CellText.h"
#include "core/data/Loading.h"
#include "tests/support/Testing.h"

namespace shiftlab::testing {

/// A file in tests/data.
inline Path fixture(std::string_view name)
{
    return Path(SHIFTLAB_SOURCE_DIR) / "tests/data" / name;
}

inline Dataset loadFile(const Path &path, const Parameters &options = {})
{
    RunContext context;
    return loadDataset({path, options}, context);
}

inline std::string whyRefused(const Path &path, const Parameters &options = {})
{
    return refusalOf([&] { loadFile(path, options); });
}

/// Each row's class, with spaces between.
inline std::string classesOf(const Dataset &dataset)
{
    Strings classes;
    for (Index row = 0; row < dataset.size(); ++row)
        classes.emplace_back(dataset.classOf(row));
    return joined(classes, " ");
}

/// A line for each feature, such as "colour category: red||blue".
inline std::string contentOf(const Dataset &dataset)
{
    Strings lines;
    for (Index i = 0; i < dataset.width(); ++i) {
        const Column &column = columnOf(dataset, i);
        Strings cells;
        for (const double value : dataset.features.col(i))
            cells.push_back(cellText(column, value));
        lines.push_back(fmt::format("{} {}: {}", columnTitle(dataset, i), nameOf(column.type),
                                    joined(cells, "|")));
    }
    return joined(lines, "\n");
}

/// A PPM image of one colour.
inline std::string plainImage(int red, int green, int blue)
{
    std::string image = "P6 4 4 255\n";
    for (int pixel = 0; pixel < 16; ++pixel)
        image += {char(red), char(green), char(blue)};
    return image;
}

} // namespace shiftlab::testing
