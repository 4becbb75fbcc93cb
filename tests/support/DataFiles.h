#pragma once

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

/// A PPM image of one colour.
inline std::string plainImage(int red, int green, int blue)
{
    std::string image = "P6 4 4 255\n";
    for (int pixel = 0; pixel < 16; ++pixel)
        image += {char(red), char(green), char(blue)};
    return image;
}

} // namespace shiftlab::testing
