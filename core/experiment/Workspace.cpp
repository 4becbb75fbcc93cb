#include "core/experiment/Workspace.h"

#include "core/base/Hash.h"
#include "core/base/Memory.h"
#include "core/base/Random.h"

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

} // namespace

const Dataset &Workspace::dataset(std::string_view name) const
{
    const auto found = std::ranges::find(m_datasets, name, &Dataset::name);
    if (found == m_datasets.end())
        throw InputError("the dataset '{}' is not loaded", name);
    return **found;
}

std::shared_ptr<const PreparedDomain> Workspace::prepared(std::string_view name,
                                                          Preprocessing preprocessing) const
{
    return m_memo.get(fmt::format("{} {}", nameOf(preprocessing), name), [&] {
        const Dataset &data = dataset(name);
        requireMemory(2 * 8 * double(data.features.size()), fmt::format("preparing {}", name));
        // The key and the order depend on the features alone: not on labels, names or the batch.
        const std::uint64_t identity = hashOf(data.features);
        Indices order = Random(data.size()).permutation(data.size());
        auto [rows, transform] = preprocess(data.features, order, preprocessing);
        auto domain = std::make_shared<Domain>(share(std::move(rows)), std::to_string(identity));
        if (data.images) {
            domain->images = std::make_shared<ShuffledImages>(data.images, order);
            const auto chosen = data.origin.options.find("backbone");
            domain->backbone =
                chosen == data.origin.options.end() ? data.representation : chosen->second;
        }
        return PreparedDomain{std::move(domain), std::move(transform), std::move(order)};
    });
}

void Workspace::lend(const SharedRun &run) const
{
    m_memo.get(std::to_string(run->id), [&] { return run; });
}

SharedRun Workspace::lentRun(int id) const
{
    const auto lent = m_memo.find<SharedRun>(std::to_string(id));
    return lent ? *lent : nullptr;
}

} // namespace shiftlab
