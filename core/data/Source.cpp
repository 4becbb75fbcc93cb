#include "core/data/Source.h"

#include "core/data/images/ImageFiles.h"
#include "core/data/readers/SideFile.h"
#include "core/data/readers/TableLayout.h"
#include "core/data/readers/TextFormats.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr std::size_t linesForHeader = 200;

} // namespace

Source::Source(const DatasetOrigin &origin)
    : m_path(origin.path),
      m_options(readOptionsSchema().read(readOptionsSchema().resolve(origin.options, "dataset")))
{
    if (is_directory(m_path))
        return;
    m_arrays = openArrayFile(m_path);
    m_kind = m_arrays ? SourceKind::Arrays : formatOf(m_text.emplace(m_path, m_options.encoding));

    // The Office+Caltech10 features name their images in a file beside them.
    const Path sibling = m_path.parent_path() / (m_path.stem().string() + "_imgs.mat");
    if (!m_options.images.empty() && m_options.nameFile.empty() && m_options.names.empty()
        && exists(sibling))
        m_options.nameFile = sibling;
}

Strings Source::fieldNames() const
{
    if (m_kind == SourceKind::Arff)
        return arffAttributeNames(*m_text);
    Strings fields;
    if (m_kind == SourceKind::Table)
        fields = findTableLayout(m_text->records({}, linesForHeader), m_options).header;
    for (std::size_t column = 0; column < fields.size(); ++column)
        fields[column] = fields[column].empty() ? std::to_string(column + 1) : fields[column];
    for (const ArrayInfo &array : m_arrays ? m_arrays->arrays() : Arrays()) {
        if (array.unusable.empty())
            fields.push_back(array.name);
    }
    return fields;
}

std::vector<Samples> Source::readSamples(RunContext &context)
{
    // With a second file, these two options name a field of that file.
    ReadOptions options = m_options;
    if (!options.labelFile.empty())
        options.labels = noneOption;
    if (!options.nameFile.empty())
        options.names = noneOption;

    const auto readText = m_kind == SourceKind::Table  ? readTable
                          : m_kind == SourceKind::Arff ? readArff
                                                       : readLibsvm;
    std::vector<Samples> parts;
    if (m_arrays)
        parts = readArraySamples(*m_arrays, options, context.stop());
    else
        parts.push_back(readText(*m_text, options, context));
    for (Samples &samples : parts)
        addSideFiles(samples);
    if (parts.front().reading.contains("domain"))
        return parts;
    return splitByDomain(std::move(parts.front()), options.domain);
}

void Source::addSideFiles(Samples &samples) const
{
    const auto add = [&](const Path &file, FieldRole role, const std::string &field, auto &list) {
        if (file.empty() || field == noneOption)
            return;
        list = readSideFile(file, role, field, samples, m_options.encoding);
        const Index length = std::ssize(list);
        Matrix &features = samples.features;
        const bool bare = samples.names.empty() || samples.classes.empty();
        if (length != features.rows() && length == features.cols() && bare && m_arrays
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
    dataset.images = std::make_shared<ImageFiles>(std::move(files));
}

std::vector<Dataset> Source::readFeatures(RunContext &context)
{
    std::vector<Dataset> datasets;
    for (Samples &samples : readSamples(context)) {
        // The table reader has refused them already, by line and heading.
        const bool clean =
            m_kind == SourceKind::Table && m_options.missing == MissingValues::Refuse;
        const Index missing = clean ? 0 : handleMissingValues(samples, m_options.missing);
        Dataset &dataset = datasets.emplace_back(datasetOf(std::move(samples)));
        dataset.missingValues = missing;
        if (!m_options.images.empty())
            linkImages(dataset, context.stop());
    }
    return datasets;
}

std::vector<ImageListing> Source::listImages(const std::stop_token &stop) const
{
    std::vector<ImageListing> listings =
        m_text ? std::vector{readImageList(*m_text, m_path, m_options, stop)}
               : listImageFolder(m_path, m_options, stop);
    for (ImageListing &listing : listings) {
        Samples samples{.features = Matrix(listing.files.size(), 0),
                        .classes = listing.classes,
                        .names = listing.names};
        addSideFiles(samples);
        listing.classes.clear();
        for (Index row = 0; m_options.labels != noneOption && row < samples.classes.size(); ++row)
            listing.classes.push_back(samples.classes[row]);
    }
    return listings;
}

} // namespace shiftlab
