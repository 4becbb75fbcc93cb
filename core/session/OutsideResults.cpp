#include "core/session/OutsideResults.h"

#include "core/base/FileErrors.h"
#include "core/data/ReadOptions.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/Formats.h"
#include "core/data/readers/Parquet.h"
#include "core/data/readers/TextFormats.h"
#include "core/model/ClassScores.h"
#include "core/session/RowFinder.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shiftlab {

namespace {

constexpr auto predictedHeadings =
    names("predicted", "prediction", "predictions", "pred", "y_pred");

/// pandas writes its index under no heading, and names it so when it reads it back.
constexpr auto rowHeadings = names("row", "index", "", "Unnamed: 0");

/// How far from 1 rounding may leave the sum of a row's probabilities.
constexpr double sumTolerance = 0.02;

/// The line for each of the dataset's rows. Either list of keys may be empty; with neither, the
/// lines are in the dataset's order.
Indices linesOfRows(const TextColumn &numbers, const TextColumn &sampleNames, Index lineCount,
                    const Dataset &dataset)
{
    Indices lines(dataset.size(), -1);
    if (numbers.empty() && (sampleNames.empty() || dataset.sampleNames.empty())) {
        if (!sampleNames.empty())
            throw InputError("the samples of {} have no names; give each one's row", dataset.name);
        if (lineCount != dataset.size())
            throw InputError("it has {} and {} has {}; give each one's row or name",
                             counted(lineCount, "row"), dataset.name, dataset.size());
        std::ranges::iota(lines, 0);
        return lines;
    }

    const RowFinder finder(dataset);
    Strings unknown;
    Strings repeated;
    Strings missing;
    for (Index line = 0; line < lineCount; ++line) {
        const std::string number = numbers.empty() ? "" : numbers[line];
        const std::string name = sampleNames.empty() ? "" : unguarded(sampleNames[line]);
        const std::optional<Index> row = finder.find(number, name);
        if (!row)
            unknown.push_back(number.empty() ? '\'' + name + '\'' : number);
        else if (std::exchange(lines[*row], line) >= 0)
            repeated.push_back(finder.describe(*row));
    }
    for (Index row = 0; row < dataset.size(); ++row) {
        if (lines[row] < 0)
            missing.push_back(finder.describe(row));
    }

    Strings problems;
    for (const auto &[rows, what] :
         {std::pair{&unknown, "unknown"}, {&repeated, "repeated"}, {&missing, "missing"}}) {
        if (!rows->empty())
            problems.push_back(
                fmt::format("{} {}: {}", counted(std::ssize(*rows), "row"), what, abridged(*rows)));
    }
    if (!problems.empty())
        throw InputError("it does not match {}, whose rows count from 0: {}", dataset.name,
                         joined(problems, "; "));
    return lines;
}

/// Each vector is a column, and a matrix `probabilities` gives one for each of `classes`.
Table tableOfArrays(ArrayFile &file, const std::stop_token &stop)
{
    Table table;
    Index rows = 0;
    const auto add = [&](std::string name, const Strings &cells) {
        if (table.columns.empty())
            rows = std::ssize(cells);
        if (std::ssize(cells) != rows)
            throw InputError("its arrays differ in length: {}", listed(file.arrays()));
        table.columns.push_back({std::move(name), cells});
    };
    for (const ArrayInfo &array : file.arrays()) {
        const std::string heading =
            file.arrays().size() == 1                                           ? "predicted"
            : std::ranges::contains(names("rows", "target_rows"), array.name)   ? "row"
            : std::ranges::contains(names("names", "target_names"), array.name) ? "name"
                                                                                : array.name;
        // An export also has the labels, and the source's arrays.
        const bool isBeside =
            heading == "classes" || heading == "target_labels" || heading.starts_with("source");
        if (array.unusable.empty() && array.isVector() && !isBeside && heading != "target")
            add(heading, file.readList(array));
    }
    Matrix probabilities(rows, 0);
    if (file.find("probabilities")) {
        const Strings classes = file.readList(file.named("classes"));
        probabilities = file.read(file.named("probabilities"), false, stop);
        if (probabilities.cols() != std::ssize(classes)
            || (rows > 0 && probabilities.rows() != rows))
            throw InputError("probabilities needs a row a sample and a column a class: {}",
                             listed(file.arrays()));
        for (const std::string &name : classes)
            table.columns.push_back({"p_" + name});
    }
    table.numbers.resize(probabilities.rows(), table.width());
    table.numbers.rightCols(probabilities.cols()) = probabilities;
    return table;
}

Table predictionTableIn(const Path &file, const NameIndex &classes, RunContext &context)
{
    ReadOptions options{.header = Header::Yes};
    if (isParquetFile(file))
        return readParquet(file, context.stop());
    if (const auto arrays = openArrayFile(file, options))
        return tableOfArrays(*arrays, context.stop());

    const auto text = openTextFile(file, options);
    if (const Strings first = csvHeader(*text, options);
        first.size() == 1 && classes.find(first[0]))
        options.header = Header::No;
    Table table = readCsv(*text, options, context);
    if (options.header == Header::No)
        table.columns.front().name = "predicted";
    return table;
}

/// A table of predictions, with its columns found by their headings.
class PredictionColumns
{
public:
    PredictionColumns(const Table &table, const Dataset &target, const Strings &classNames)
        : m_table(table), m_target(target), m_classNames(classNames), m_headings(table.header())
    {
        m_predicted = take(predictedHeadings);
        m_confidence = take(names("confidence"));
        m_number = take(rowHeadings);
        const auto ownHeading = target.reading.find("names");
        m_name =
            take(Strings{"name", ownHeading == target.reading.end() ? "name" : ownHeading->second});
        // A table's own index says nothing once it has a column of names.
        if (m_name && m_number && nameKey(table.columns[*m_number].name) != "row")
            m_number.reset();
        findProbabilities();

        if (!m_predicted && m_probabilities.empty())
            throw InputError("it needs the column predicted, or p_CLASS for each class; it has {}",
                             table.width() == 0 ? "none" : abridged(table.header()));
        if (!m_number && !m_name && m_taken < table.width())
            throw InputError("it needs the column row or name; it has {}",
                             abridged(table.header()));
    }

    Predictions read(bool openSet) const
    {
        const Indices lines =
            linesOfRows(textsOf(m_number), textsOf(m_name), m_table.size(), m_target);
        Predictions predictions;
        const Labels labels = m_predicted ? labelsAt(labelsByLine(), lines) : Labels();
        if (!m_probabilities.empty()) {
            predictions = predictionsFrom(probabilitiesByLine()(lines, Eigen::placeholders::all));
        } else {
            std::vector<float> confidence(lines.size(), 1);
            const Vector given = m_confidence ? sharesIn(*m_confidence) : Vector();
            Labels best = labels;
            for (std::size_t row = 0; row < lines.size(); ++row) {
                confidence[row] = labels[row] == noLabel ? 0
                                  : m_confidence         ? float(given[lines[row]])
                                                         : 1;
                best[row] = std::max(best[row], 0);
            }
            predictions = predictionsFrom(std::move(best), confidence, int(m_classNames.size()));
        }
        if (m_predicted)
            predictions.labels = labels;
        markRejected(predictions, openSet);
        return predictions;
    }

private:
    std::optional<Index> take(const auto &headings)
    {
        for (const std::string_view heading : headings) {
            if (const std::optional<Index> found = m_headings.find(heading)) {
                ++m_taken;
                return found;
            }
        }
        return std::nullopt;
    }

    /// They are headed p_CLASS or, as in a data frame of predict_proba(), just CLASS.
    void findProbabilities()
    {
        const NameIndex classes(m_classNames);
        Strings unknown;
        for (const auto [column, heading] : std::views::enumerate(m_table.header())) {
            if (std::ranges::contains(std::array{m_predicted, m_confidence, m_number, m_name},
                                      column))
                continue;
            const bool isMarked = lowerCase(heading).starts_with("p_");
            const std::optional<Index> label = classes.find(isMarked ? heading.substr(2) : heading);
            if (label && !m_probabilities.emplace(*label, column).second)
                throw InputError("it has two columns for the class '{}'", m_classNames[*label]);
            if (!label && isMarked)
                unknown.push_back(heading.substr(2));
        }
        refuseClasses(unknown);
        m_taken += std::ssize(m_probabilities);
    }

    void refuseClasses(const Strings &unknown) const
    {
        if (unknown.empty())
            return;
        Strings known = m_classNames;
        std::ranges::sort(known, naturalLess);
        throw InputError("{} unknown: {}; the source has {}", counted(std::ssize(unknown), "class"),
                         abridged(unknown), abridged(known, 12));
    }

    TextColumn textsOf(std::optional<Index> column) const
    {
        return column ? m_table.textsOf(*column) : TextColumn();
    }

    Labels labelsByLine() const
    {
        const TextColumn cells = textsOf(m_predicted);
        const NameIndex classes(m_classNames);
        Labels labelOfCode;
        Strings unknown;
        for (const std::string &cell : cells.distinct()) {
            const std::string name = classes.find(cell) ? cell : classInCell(cell, m_table.decimal);
            labelOfCode.push_back(int(classes.find(name).value_or(noLabel)));
            if (labelOfCode.back() == noLabel && !name.empty())
                unknown.push_back(name);
        }
        refuseClasses(unknown);
        return labelsAt(labelOfCode, {cells.codes().begin(), cells.codes().end()});
    }

    Vector sharesIn(Index column) const
    {
        const TextColumn &texts = m_table.columns[column].texts;
        Vector shares(m_table.size());
        for (Index line = 0; line < shares.size(); ++line) {
            shares[line] = texts.empty() ? m_table.numbers(line, column)
                                         : numberInCell(texts[line], m_table.decimal).value_or(NAN);
            if (!(shares[line] >= 0 && shares[line] <= 1 + sumTolerance))
                throw InputError("{} holds no probability from 0 to 1",
                                 m_table.describe(line, column));
        }
        return shares.cwiseMin(1);
    }

    Matrix probabilitiesByLine() const
    {
        Matrix probabilities = Matrix::Zero(m_table.size(), std::ssize(m_classNames));
        Strings absent;
        for (const auto [label, name] : std::views::enumerate(m_classNames)) {
            if (const auto found = m_probabilities.find(label); found != m_probabilities.end())
                probabilities.col(label) = sharesIn(found->second);
            else
                absent.push_back("p_" + name);
        }
        Index line = 0;
        const Vector sums = probabilities.rowwise().sum();
        if ((sums.array() - 1).abs().maxCoeff(&line) > sumTolerance)
            throw InputError("the probabilities of its row {} sum to {:.3g}, not to 1{}", line + 1,
                             sums[line], absent.empty() ? "" : "; it lacks " + abridged(absent));
        return unitSumRows(std::move(probabilities));
    }

    void markRejected(Predictions &predictions, bool openSet) const
    {
        if (!std::ranges::contains(predictions.labels, noLabel))
            return;
        const RowFinder finder(m_target);
        Strings rejected;
        for (const auto [row, label] : std::views::enumerate(predictions.labels)) {
            predictions.unfamiliarity.push_back(label == noLabel ? 1 : 0);
            if (label == noLabel)
                rejected.push_back(finder.describe(row));
        }
        if (!openSet)
            throw InputError("it predicts no class for {}, which only an open set allows: {}",
                             counted(std::ssize(rejected), "row"), abridged(rejected));
    }

    const Table &m_table;
    const Dataset &m_target;
    const Strings &m_classNames;
    NameIndex m_headings;
    Index m_taken = 0; ///< How many columns are understood.
    std::optional<Index> m_predicted;
    std::optional<Index> m_confidence;
    std::optional<Index> m_number;
    std::optional<Index> m_name;
    std::map<Index, Index> m_probabilities; ///< The column of each class.
};

SharedMatrix embeddingOf(const Dataset &dataset, const std::string &side, ArrayFile &file,
                         const std::stop_token &stop)
{
    const ArrayInfo &array = file.named(side);
    if (array.isText)
        throw InputError("'{}' must hold numbers, and it is text", side);
    const Matrix rows =
        file.read(array, array.rows != dataset.size() && array.columns == dataset.size(), stop);
    if (!rows.allFinite())
        throw InputError("'{}' holds values that are not finite", side);

    const auto keys = [&](const std::string &name) {
        Strings values = file.find(name) ? file.readList(file.named(name)) : Strings();
        if (!values.empty() && std::ssize(values) != rows.rows())
            throw InputError("'{}' has {}, and '{}' has {}", name,
                             counted(std::ssize(values), "value"), side,
                             counted(rows.rows(), "row"));
        return values;
    };
    const Strings numbers = keys(side + "_rows");
    Strings sampleNames = keys(side + "_names");
    if (sampleNames == dataset.sampleNames) // Pooled sources may repeat a name.
        sampleNames.clear();
    try {
        return share(rows(linesOfRows(numbers, sampleNames, rows.rows(), dataset),
                          Eigen::placeholders::all));
    } catch (const InputError &error) {
        throw InputError("'{}': {}", side, error.what());
    }
}

} // namespace

Predictions readOutsidePredictions(const Path &file, const Dataset &target,
                                   const Strings &classNames, bool openSet, RunContext &context)
{
    requireReadableFile(file);
    return readingFile(file, [&] {
        const Table table = predictionTableIn(file, NameIndex(classNames), context);
        return PredictionColumns(table, target, classNames).read(openSet);
    });
}

Embeddings readOutsideEmbeddings(const Path &file, const Dataset &source, const Dataset &target,
                                 RunContext &context)
{
    requireReadableFile(file);
    return readingFile(file, [&] {
        const auto arrays = openArrayFile(file, {});
        if (!arrays)
            throw InputError(
                "embeddings are the arrays source and target, in an NPZ, MAT or HDF5 file");
        Embeddings both{embeddingOf(source, "source", *arrays, context.stop()),
                        embeddingOf(target, "target", *arrays, context.stop())};
        if (both.source->cols() != both.target->cols())
            throw InputError("source has {} and target has {}; they must share one space",
                             counted(both.source->cols(), "column"), both.target->cols());
        return both;
    });
}

} // namespace shiftlab
