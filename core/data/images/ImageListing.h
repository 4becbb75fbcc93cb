#pragma once

#include "core/base/RunContext.h"
#include "core/base/TextFile.h"
#include "core/data/ReadOptions.h"
#include "core/data/images/ImageFiles.h"

namespace shiftlab {

/// The image files of one domain, before any is opened.
struct ImageListing
{
    std::string domain; ///< Empty unless a folder holds several.
    std::vector<Path> files;
    Strings names;   ///< Relative to the folder, or as the list spells them.
    Strings classes; ///< For each file, or empty.
    Strings notes;
    Indices fileRows; ///< Each file's row in its list, unless the list holds only this domain.
};

inline PictureRules pictureRulesOf(const ReadOptions &options)
{
    return {options.white, options.hasOldRules()};
}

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

/// For a table with a header and a column of image names: whether it is a list of those images,
/// as opposed to a table of features. Nothing for any other text.
std::optional<bool> listsImagesByHeader(const TextFile &file, const Path &path,
                                        const ReadOptions &options);

/// A listing for each domain of such a list.
std::vector<ImageListing> readImageTable(const TextFile &file, const Path &path,
                                         const ReadOptions &options, const std::stop_token &stop);

/// The file of each path in a list, or an empty path. It refuses a list that was made for another
/// folder than the one in which its images are sought.
std::vector<Path> findListedFiles(const Strings &paths, const Path &list,
                                  const ReadOptions &options, const std::stop_token &stop);

/// The image under `folder` that each name refers to, or an empty path. Names may differ from
/// paths in their leading folders, extension, case and punctuation: `dslr_back_pack_frame_0001`
/// finds `images/back_pack/frame_0001.jpg`. A name that fits several images finds none.
std::vector<Path> matchImages(const Strings &names, const Path &folder,
                              const std::stop_token &stop);

} // namespace shiftlab
