#pragma once

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/data/images/ImageSet.h"

namespace shiftlab {

/// By its extension, in either case.
bool isImageName(std::string_view name);

/// How pictures of more than 8 bits, or with unusual bands, become 8-bit RGB.
struct PictureRules
{
    double white = 0; ///< The value of white, or 0 for the least usual one that holds the picture.
    bool asVersion02 = false; ///< White is 65535 or 1.0, and a fourth band is alpha.
};

struct DecodedPicture
{
    Picture picture;
    Strings remarks; ///< The choices that were made about its range and its bands, if any.
};

/// Decodes an image file's bytes: upright by its EXIF data, and on white where it is transparent.
/// A JPEG is reduced by 2, 4 or 8 while that leaves twice `shorterSide`; 0 keeps every pixel.
/// Throws an InputError that says why it cannot.
DecodedPicture decodeWithRemarks(std::string_view bytes, int shorterSide,
                                 const PictureRules &rules);

/// The same, without the remarks.
Picture decodePicture(std::string_view bytes, int shorterSide, const PictureRules &rules = {});

/// False if the header shows a plain picture of 8 bits, to which no PictureRules apply.
bool mayNeedRules(std::string_view bytes);

/// Pictures that are read from disk when asked for. picture() throws an InputError for a file
/// that cannot be read, and for a row whose path is empty.
class ImageFiles final : public ImageSet
{
public:
    explicit ImageFiles(std::vector<Path> files, PictureRules rules = {})
        : m_files(std::move(files)), m_rules(rules)
    {
    }

    Index size() const override { return std::ssize(m_files); }
    Picture picture(Index row, int shorterSide) const override;

private:
    std::vector<Path> m_files;
    PictureRules m_rules;
};

} // namespace shiftlab
