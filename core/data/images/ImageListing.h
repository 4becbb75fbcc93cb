#pragma once

#include "core/base/RunContext.h"
#include "core/base/TextFile.h"
#include "core/data/ReadOptions.h"

namespace shiftlab {

/// The image files of one domain, before any is opened.
struct ImageListing
{
    std::string domain; ///< Empty unless a folder holds several.
    std::vector<Path> files;
    Strings names;   ///< Relative to the folder, or as the list spells them.
    Strings classes; ///< For each file, or empty.
    Strings notes;
};

/// The images in and under a folder, relative to it and in natural order. Hidden files and
/// folders are passed over.
Strings findImages(const Path &folder, const std::stop_token &stop);

/// Each subfolder is a class, after any wrapper folders; or a domain, if the subfolders hold
/// folders of the same classes. Images that lie in no subfolder have no label.
std::vector<ImageListing> listImageFolder(const Path &folder, const ReadOptions &options,
                                          const std::stop_token &stop);

/// Lines of "path" or "path label".
ImageListing readImageList(const TextFile &file, const Path &path, const ReadOptions &options,
                           const std::stop_token &stop);
bool isImageListLine(std::string_view line);

/// The image under `folder` that each name refers to, or an empty path. Names may differ from
/// paths in their leading folders, extension, case and punctuation: `dslr_back_pack_frame_0001`
/// finds `images/back_pack/frame_0001.jpg`. A name that fits several images finds none.
std::vector<Path> matchImages(const Strings &names, const Path &folder,
                              const std::stop_token &stop);

} // namespace shiftlab
