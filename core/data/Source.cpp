#include "core/data/Source.h"

#include "core/data/Gaps.h"
#include "core/data/LabelChecks.h"
#include "core/data/RestatedLabels.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/readers/AnnData.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/SideFile.h"
#include "core/data/readers/TextFormats.h"
#include "core/data/readers/Workbook.h"

#include <numeric>

namespace shiftlab {

Source::Source(const DatasetOrigin &origin)
    : m_path(origin.path),
      m_options(readOptionsSchema().read(readOptionsSchema().resolve(origin.options, "dataset")))
{
    if (is_directory(m_path))
        return;
    m_arrays = openArrayFile(m_path, m_options);
    if (m_arrays) {
        const bool annData = !m_options.hasOldRules() && isAnnData(*m_arrays);
        m_kind = annData ? SourceKind::AnnData : SourceKind::Arrays;
    } else if (isParquetFile(m_path)) {
        m_kind = SourceKind::Parquet;
    } else {
        m_text = openTextFile(m_path, m_options);
        if (isWorkbook(m_path))
            m_options.separator = Separator::Comma;
        m_kind = formatOf(*m_text);
        if (m_kind != SourceKind::Arff && m_kind != SourceKind::Libsvm
            && !m_options.hasOldRules()) {
            if (const auto lists = listsImagesByHeader(*m_text, m_path, m_options))
                m_kind = *lists ? SourceKind::ImageTable : SourceKind::Table;
        }
    }

    // The Office+Caltech10 features name their images in a file beside them.
    const Path sibling = m_path.parent_path() / (m_path.stem().string() + "_imgs.mat");
    if (!m_options.images.empty() && m_options.nameFile.empty() && m_options.names.empty()
        && exists(sibling))
        m_options.nameFile = sibling;
}

Strings Source::fieldNames() const
{
    if (m_kind == SourceKind::AnnData)
        return annDataFields(*m_arrays);
    Strings fields = m_kind == SourceKind::Arff      ? arffAttributeNames(*m_text)
                     : m_kind == SourceKind::Parquet ? parquetHeader(m_path)
                     : m_kind == SourceKind::Table || m_kind == SourceKind::ImageTable
                         ? csvHeader(*m_text, m_options)
                         : Strings();
    for (std::size_t column = 0; column < fields.size(); ++column)
        fields[column] = fields[column].empty() ? std::to_string(column + 1) : fields[column];
    for (const ArrayInfo &array : m_arrays ? m_arrays->arrays() : Arrays()) {
        if (array.unusable.empty())
            fields.push_back(array.name);
    }
    return fields;
}

Table Source::readTable(const ReadOptions &options, RunContext &context) const
{
    if (m_kind == SourceKind::Parquet)
        return readParquet(m_path, context.stop());
    return (m_kind == SourceKind::Arff ? readArff : readCsv)(*m_text, options, context);
}

std::vector<Samples> Source::readSamples(RunContext &context)
{
    // With a label file or a name file, `labels` or `names` refers to that file and not to this
    // one.
    ReadOptions options = m_options;
    if (!options.labelFile.empty())
        options.labels = noneOption;
    if (!options.nameFile.empty())
        options.names = noneOption;
    if (m_kind == SourceKind::Arff)
        options.samples = Orientation::Rows;

    std::vector<Samples> parts;
    std::string key;
    if (m_kind == SourceKind::Arrays) {
        parts = readArraySamples(*m_arrays, options, context.stop());
    } else if (m_kind == SourceKind::AnnData) {
        parts.push_back(readAnnData(*m_arrays, options, context.stop()));
    } else if (m_kind == SourceKind::Libsvm) {
        parts.push_back(readLibsvm(*m_text, options, context));
    } else {
        Table table = readTable(options, context);
        key = findSharedKey(table.header(), m_options);
        parts.push_back(samplesOf(std::move(table), options, key));
    }
    m_fileColumns = parts.front().fileColumns;
    for (Samples &samples : parts) {
        addSideFiles(samples, key);
        clearPlaceholderLabels(samples, m_options);
        requireClasses(samples, m_options);
    }
    if (parts.front().reading.contains("domain"))
        return parts;
    return splitByDomain(std::move(parts.front()), options.domain);
}

void Source::addSideFiles(Samples &samples, const std::string &key) const
{
    const auto add = [&](const Path &file, FieldRole role, const std::string &field, auto &list) {
        if (file.empty() || field == noneOption)
            return;
        list = readSideFile(file, role, samples, m_options, role == FieldRole::Labels ? key : "");
        const Index length = std::ssize(list);
        Matrix &features = samples.features;
        const bool bare = samples.names.empty() || samples.classes.empty();
        if (length != features.rows() && length == features.cols() && bare
            && m_kind == SourceKind::Arrays && samples.columns.empty()
            && m_options.samples == Orientation::Automatic) {
            features = Matrix(features.transpose());
            samples.reading["samples"] = nameOf(Orientation::Columns);
            samples.notes.emplace_back("each column is read as a sample");
        }
        if (length != features.rows()) {
            throw InputError("{} has {} for {}", file.string(),
                             counted(length, role == FieldRole::Labels ? "label" : "name"),
                             counted(features.rows(), "sample"));
        }
    };
    add(m_options.nameFile, FieldRole::Names, m_options.names, samples.names);
    add(m_options.labelFile, FieldRole::Labels, m_options.labels, samples.classes);
}

void Source::linkImages(Dataset &dataset, const std::stop_token &stop) const
{
    if (dataset.sampleNames.empty())
        throw InputError(
            "its samples have no names to find their images by; add names= or name-file=");
    std::vector<Path> files = matchImages(dataset.sampleNames, m_options.images, stop);
    const Index unmatched = std::ranges::count_if(files, &Path::empty);
    if (unmatched == dataset.size()) {
        throw InputError("no image in {} has a sample's name, such as {}", m_options.images,
                         excerpt(dataset.sampleNames.front()));
    }
    if (unmatched > 0)
        dataset.notes.push_back(counted(unmatched, "sample") + " without an image");
    dataset.images = std::make_shared<ImageFiles>(std::move(files), pictureRulesOf(m_options));
}

/// The features that the user named, which stay in use even if they restate the labels.
Indices Source::keptColumns(const Samples &samples) const
{
    const bool isTable = !samples.fileColumns.empty();
    Indices features(samples.features.cols());
    std::ranges::iota(features, 0);
    if (m_options.keep.empty() || (isTable && !m_options.features.empty()))
        return isTable && !m_options.features.empty() ? features : Indices();
    Strings header(isTable ? 0 : features.size());
    for (std::size_t i = 0; !isTable && i < samples.columns.size(); ++i)
        header[i] = samples.columns[i].name;
    for (const FileColumn &column : samples.fileColumns)
        header.push_back(column.name);
    Indices kept;
    for (const Index column : columnsNamed(header, m_options.keep)) {
        if (!isTable)
            kept.push_back(column);
        else if (samples.fileColumns[column].role == FieldRole::Features)
            kept.push_back(std::ranges::count(std::span(samples.fileColumns).first(column),
                                              FieldRole::Features, &FileColumn::role));
    }
    return kept;
}

std::vector<Dataset> Source::readFeatures(RunContext &context)
{
    std::vector<Dataset> datasets;
    for (Samples &samples : readSamples(context)) {
        const Index missing = handleMissingValues(samples, m_options.missing);
        const Indices kept = keptColumns(samples);
        Dataset &dataset = datasets.emplace_back(datasetOf(std::move(samples), m_options));
        dataset.missingValues = missing;
        if (!m_options.hasOldRules())
            markRestatedLabels(dataset, kept);
        if (!m_options.images.empty())
            linkImages(dataset, context.stop());
    }
    return datasets;
}

std::vector<ImageListing> Source::listImages(const std::stop_token &stop) const
{
    std::vector<ImageListing> listings =
        m_kind == SourceKind::ImageTable ? readImageTable(*m_text, m_path, m_options, stop)
        : m_kind == SourceKind::ImageList
            ? std::vector{readImageList(*m_text, m_path, m_options, stop)}
            : listImageFolder(m_path, m_options, stop);
    for (ImageListing &listing : listings) {
        Samples samples{.features = Matrix(listing.files.size(), 0),
                        .classes = listing.classes,
                        .names = listing.names};
        addSideFiles(samples);
        if (m_options.labels != noneOption)
            clearPlaceholderLabels(samples, m_options);
        listing.notes.append_range(samples.notes);
        listing.classes.clear();
        for (Index row = 0; m_options.labels != noneOption && row < samples.classes.size(); ++row)
            listing.classes.push_back(samples.classes[row]);
    }
    return listings;
}

} // namespace shiftlab
