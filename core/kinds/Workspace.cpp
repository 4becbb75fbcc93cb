#include "core/kinds/Workspace.h"

#include "core/base/Memory.h"
#include "core/base/Serialiser.h"
#include "core/model/Pooling.h"

#include <numbers>
#include <ranges>

namespace shiftlab {

namespace {

class ShuffledImages final : public ImageSet
{
public:
    ShuffledImages(std::shared_ptr<const ImageSet> images, Indices order)
        : m_images(std::move(images)), m_order(std::move(order))
    {
    }

    Index size() const override { return m_images->size(); }

    Picture picture(Index row, int shorterSide) const override
    {
        return m_images->picture(m_order[row], shorterSide);
    }

private:
    std::shared_ptr<const ImageSet> m_images;
    Indices m_order;
};

/// The seed of a domain's shuffle. It comes from the values and their order in the file, so two
/// domains get different shuffles and no method can work one out. It ignores the order and the
/// units of the columns and the last digits of the values, so those change no result.
std::uint64_t shuffleSeed(const Matrix &rows)
{
    const Index count = std::min<Index>(rows.rows(), 64);
    Matrix sample = rows(Eigen::seqN(0, count, rows.rows() / count), Eigen::placeholders::all);
    sample.rowwise() -= RowVector(sample.colwise().minCoeff());
    const RowVector ranges = sample.colwise().maxCoeff();
    const Vector sums = sample * (ranges.array() > 0).select(ranges.cwiseInverse(), 0).transpose();
    // The offset keeps round numbers away from the steps of the floor.
    return hashOf(Matrix((16 * sums.array() + std::numbers::inv_pi).floor()), rows.rows());
}

/// For each row of a pool, in the given order, which of the datasets it is from.
Labels partsOf(const Indices &sizes, const Indices &order)
{
    Labels inPoolOrder;
    for (const auto [part, size] : std::views::enumerate(sizes))
        inPoolOrder.insert(inPoolOrder.end(), size, int(part));
    return order | std::views::transform([&](Index row) { return inPoolOrder[row]; })
           | std::ranges::to<Labels>();
}

} // namespace

const SharedDataset &Workspace::shared(std::string_view name) const
{
    const auto found = std::ranges::find(m_datasets, name, &Dataset::name);
    if (found == m_datasets.end())
        throw InputError("the dataset '{}' is not loaded", name);
    return *found;
}

SharedDataset Workspace::pool(const Strings &names) const
{
    if (names.size() == 1)
        return shared(names.front());
    return m_memo.get(keyOf(names), [&] {
        Datasets parts;
        for (const std::string &name : names)
            parts.push_back(&dataset(name));
        return pooled(parts);
    });
}

Encoding Workspace::encoding(const Datasets &datasets, ColumnOrder order,
                             const Preparation &preparation, FirstDataset role) const
{
    if (preparation.asInVersion02)
        return plainEncoding(datasets);
    const auto summaryOf = [this](const Dataset &data) {
        return m_memo.get(keyOf(data.name, data.contentHash),
                          [&] { return ColumnSummary(data.features); });
    };
    const auto datasetNames =
        datasets | std::views::transform(&Dataset::name) | std::ranges::to<Strings>();
    return *m_memo.get(keyOf(datasetNames, int(order), int(role)),
                       [&] { return fitEncoding(datasets, order, role, summaryOf); });
}

SharedPrepared Workspace::prepared(const Strings &names, const Encoding &encoding,
                                   std::size_t encoder, const Preparation &preparation) const
{
    const SharedEncoder &columns = encoding.encoders.at(encoder);
    const Transform scale =
        preparation.preprocessing == Preprocessing::Automatic ? encoding.commonScale : Transform();
    return m_memo.get(keyOf(names, columns, scale, preparation), [&] {
        const SharedDataset data = pool(names);
        requireMemory(2 * 8 * double(data->size()) * double(columns->outputWidth()),
                      "preparing " + data->name);
        const SharedMatrix encoded = (*columns)(*data);
        const std::uint64_t seed = preparation.asInVersion02 ? data->size() : shuffleSeed(*encoded);
        Indices order = Random(seed).permutation(data->size());
        auto [rows, transform] = preprocess(*encoded, order, preparation.preprocessing, scale);

        const std::shared_ptr<Domain> domain = domainOf(std::move(rows));
        if (data->images) {
            domain->images = std::make_shared<ShuffledImages>(data->images, order);
            const auto chosen = data->origin.options.find("backbone");
            domain->backbone =
                chosen == data->origin.options.end() ? data->representation : chosen->second;
        }
        if (names.size() > 1) {
            const auto sizeOf = [this](const std::string &name) { return dataset(name).size(); };
            domain->parts =
                partsOf(names | std::views::transform(sizeOf) | std::ranges::to<Indices>(), order);
        }
        return PreparedDomain{domain, {columns, std::move(transform)}, std::move(order)};
    });
}

void Workspace::lend(int id, const EarlierRun &run) const
{
    m_memo.get(std::to_string(id), [&] { return run; });
}

std::shared_ptr<const EarlierRun> Workspace::lentRun(int id) const
{
    return m_memo.find<EarlierRun>(std::to_string(id));
}

} // namespace shiftlab
