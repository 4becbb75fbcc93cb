#include "core/model/ColumnEncoder.h"

#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/data/CellText.h"
#include "core/data/NameIndex.h"

#include <cmath>
#include <ranges>

namespace shiftlab {

namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// Reads one column of a dataset in the type and the categories of a model's column.
class ColumnReader
{
public:
    ColumnReader(const Column &wanted, const Dataset &dataset, Index position)
        : m_position(position)
    {
        const Column &found = columnOf(dataset, position);
        const auto refuse = [&](std::string_view holds) {
            return InputError("column {} of {} holds {}, where a {} is needed",
                              columnTitle(dataset, position), dataset.name, holds,
                              nameOf(wanted.type));
        };
        const bool wantsCategory = wanted.type == ColumnType::Category;
        if ((found.type == ColumnType::Date) != (wanted.type == ColumnType::Date)) {
            if (!dataset.features.col(position).array().isNaN().all())
                throw refuse(found.type == ColumnType::Date ? "dates" : "no dates");
        } else if (found.type == ColumnType::Number && wantsCategory) {
            mapNumbers(wanted.categories);
        } else if (wantsCategory
                   || (found.type == ColumnType::Category && wanted.type == ColumnType::YesNo)) {
            mapCategories(found.categories, wanted.categories);
        } else if (found.type == ColumnType::Category) {
            m_translation.emplace();
            for (const auto [code, text] : std::views::enumerate(found.categories)) {
                const std::optional<double> number = parseReal(text);
                if (!number || std::isinf(*number))
                    throw refuse(fmt::format("'{}'", text));
                m_translation->emplace(double(code), *number);
            }
        }
    }

    bool copies(Index position) const { return position == m_position && !m_translation; }

    double operator()(const Matrix &cells, Index row) const
    {
        const double cell = cells(row, m_position);
        if (!m_translation)
            return cell;
        const auto found = m_translation->find(cell);
        return found == m_translation->end() ? gap : found->second;
    }

private:
    /// A file in which a category happens to hold only numbers has read it as numbers.
    void mapNumbers(const Strings &categories)
    {
        m_translation.emplace();
        for (const auto [code, text] : std::views::enumerate(categories)) {
            if (const std::optional<double> number = parseReal(text))
                m_translation->emplace(*number, double(code));
        }
    }

    void mapCategories(const Strings &found, const Strings &wanted)
    {
        m_translation.emplace();
        const NameIndex index(wanted);
        for (const auto [code, text] : std::views::enumerate(found)) {
            if (const std::optional<Index> known = index.find(text))
                m_translation->emplace(double(code), double(*known));
        }
    }

    Index m_position;
    std::optional<std::unordered_map<double, double>> m_translation;
};

std::vector<ColumnReader> readersFor(const ColumnEncoder &encoder, const Dataset &dataset)
{
    const std::vector<InputColumn> &inputs = encoder.inputs;
    std::vector<ColumnReader> readers;
    if (!hasColumnNames(dataset) || inputs.front().column.name.empty()) {
        if (dataset.width() != encoder.unnamedWidth) {
            throw InputError("{} has {}, and the model takes {}", dataset.name,
                             counted(dataset.width(), "feature"), encoder.unnamedWidth);
        }
        for (const InputColumn &input : inputs)
            readers.emplace_back(input.column, dataset, input.position);
        return readers;
    }

    const auto wanted = columnNames(encoder.columns());
    const auto available = columnNames(dataset.columns);
    Strings missing;
    for (const auto &[input, position] : std::views::zip(inputs, matchNames(wanted, available))) {
        if (position)
            readers.emplace_back(input.column, dataset, *position);
        else
            missing.push_back(input.column.name);
    }
    if (!missing.empty()) {
        throw InputError("{} lacks {} that the model needs: {}", dataset.name,
                         counted(std::ssize(missing), "column"), abridged(missing));
    }
    return readers;
}

bool copiesEveryColumn(const std::vector<ColumnReader> &readers, const Dataset &dataset)
{
    const auto copies = [&](Index position) { return readers[position].copies(position); };
    return std::ssize(readers) == dataset.width()
           && std::ranges::all_of(std::views::iota(Index(0), dataset.width()), copies);
}

} // namespace

ColumnEncoder ColumnEncoder::ofPlainNumbers(Index width)
{
    ColumnEncoder encoder{.unnamedWidth = width};
    for (Index position = 0; position < width; ++position)
        encoder.inputs.push_back({{}, position, gap});
    return encoder;
}

Index ColumnEncoder::outputWidth() const
{
    return std::ranges::fold_left(inputs | std::views::transform(&InputColumn::outputWidth), 0,
                                  std::plus());
}

std::vector<Column> ColumnEncoder::columns() const
{
    return inputs | std::views::transform(&InputColumn::column) | std::ranges::to<std::vector>();
}

bool ColumnEncoder::isWhole() const
{
    return !inputs.empty() && std::ranges::all_of(inputs, [&](const InputColumn &input) {
        return input.position >= 0 && input.position < unnamedWidth;
    });
}

SharedMatrix ColumnEncoder::operator()(const Dataset &dataset) const
{
    const std::vector<ColumnReader> readers = readersFor(*this, dataset);
    const Matrix &cells = dataset.features;
    const auto isCategory = [](const InputColumn &input) {
        return input.column.type == ColumnType::Category;
    };
    if (copiesEveryColumn(readers, dataset) && std::ranges::none_of(inputs, isCategory)
        && std::isfinite(cells.sum()))
        return {SharedMatrix(), &cells};

    requireMemory(8 * double(cells.rows()) * double(outputWidth()), "encoding " + dataset.name);
    Matrix encoded = Matrix::Zero(cells.rows(), outputWidth());
    forEachBlock(cells.rows(), 4096, [&](Index first, Index size) {
        for (Index row = first; row < first + size; ++row) {
            double *output = encoded.row(row).data();
            for (const auto &[input, read] : std::views::zip(inputs, readers)) {
                const double value = read(cells, row);
                if (!isCategory(input))
                    *output = std::isnan(value) ? input.fill : value;
                else if (!std::isnan(value))
                    output[Index(value)] = 1;
                output += input.outputWidth();
            }
        }
    });
    if (encoded.hasNaN())
        throw InputError("{} has gaps, and this model has no values to fill them with; add "
                         "missing=mean or missing=drop",
                         dataset.name);
    return share(std::move(encoded));
}

Matrix ColumnEncoder::aligned(const Dataset &dataset) const
{
    const std::vector<ColumnReader> readers = readersFor(*this, dataset);
    Matrix values(dataset.size(), inputs.size());
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index column = 0; column < values.cols(); ++column)
            values(row, column) = readers[column](dataset.features, row);
    }
    return values;
}

bool hasColumnNames(const Dataset &dataset)
{
    return !dataset.columns.empty()
           && std::ranges::none_of(dataset.columns, &std::string::empty, &Column::name);
}

} // namespace shiftlab
