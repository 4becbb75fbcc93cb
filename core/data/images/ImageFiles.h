#pragma once

#include "core/base/Files.h"
#include "core/data/images/ImageSet.h"

namespace shiftlab {

/// By its extension, in either case.
bool isImageName(std::string_view name);

/// Decodes an image file's bytes: upright by its EXIF data, and on white where it is transparent.
/// A JPEG is reduced by 2, 4 or 8 while that leaves twice `shorterSide`; 0 keeps every pixel.
/// Throws an InputError that says why it cannot.
Picture decodePicture(std::string_view bytes, int shorterSide);

/// Pictures that are read from disk when asked for. picture() throws an InputError for a file
/// that cannot be read, and for a row whose path is empty.
class ImageFiles final : public ImageSet
{
public:
    explicit ImageFiles(std::vector<Path> files) : m_files(std::move(files)) {}

    Index size() const override { return std::ssize(m_files); }
    Picture picture(Index row, int shorterSide) const override;

private:
    std::vector<Path> m_files;
};

} // namespace shiftlab
