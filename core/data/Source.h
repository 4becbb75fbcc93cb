#pragma once

#include "core/data/images/ImageListing.h"
#include "core/data/readers/Formats.h"

namespace shiftlab {

/// An open file or folder of data, of any kind.
class Source
{
public:
    /// The origin must have been through anchored().
    explicit Source(const DatasetOrigin &origin);

    SourceKind kind() const { return m_kind; }
    bool holdsImages() const { return m_kind >= SourceKind::ImageList; }
    const ReadOptions &options() const { return m_options; }

    /// The variables or columns that options may name.
    Strings fieldNames() const;

    /// Reads a dataset for each domain, not yet sealed. Only for a source without images.
    std::vector<Dataset> readFeatures(RunContext &context);

    /// How each column of a table was read, after readFeatures().
    const std::vector<FileColumn> &fileColumns() const { return m_fileColumns; }

    /// Lists the images of each domain. Only for a source that holdsImages().
    std::vector<ImageListing> listImages(const std::stop_token &stop) const;

private:
    Table readTable(const ReadOptions &options, RunContext &context) const;
    std::vector<Samples> readSamples(RunContext &context);
    void addSideFiles(Samples &samples, const std::string &key = {}) const;
    Indices keptColumns(const Samples &samples) const;
    void linkImages(Dataset &dataset, const std::stop_token &stop) const;

    Path m_path;
    ReadOptions m_options;
    SourceKind m_kind = SourceKind::ImageFolder;
    std::unique_ptr<ArrayFile> m_arrays;
    std::unique_ptr<TextFile> m_text;
    std::vector<FileColumn> m_fileColumns;
};

} // namespace shiftlab
