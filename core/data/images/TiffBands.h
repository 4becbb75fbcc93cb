#pragma once

#include <opencv2/core/mat.hpp>

#include <string_view>

namespace shiftlab {

/// What a TIFF file's header says of its pixels.
struct TiffLayout
{
    int bands = 0; ///< 0 if the bytes are no TIFF file.
    int bits = 0;
    /// Whether some band is neither grey, a colour nor alpha, as in satellite pictures. OpenCV
    /// refuses such a file, or takes its fourth band for alpha.
    bool multiband = false;
    int orientation = 1; ///< As in EXIF.
};

TiffLayout tiffLayoutOf(std::string_view bytes);

/// The first three bands as red, green and blue in OpenCV's order, or the first alone if there are
/// fewer. Empty if they cannot be read.
cv::Mat firstTiffBands(std::string_view bytes);

} // namespace shiftlab
