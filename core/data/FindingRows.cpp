#include "core/data/FindingRows.h"

#include "core/data/SharedRows.h"

#include <ranges>

namespace shiftlab {

namespace {

Indices rowsThat(const Dataset &dataset, const std::function<bool(Index)> &holds)
{
    return std::views::iota(Index(0), dataset.size()) | std::views::filter(holds)
           | std::ranges::to<Indices>();
}

} // namespace

std::map<std::string, Indices> rowsBehind(const Finding &finding,
                                          const std::vector<SharedDataset> &datasets,
                                          const std::stop_token &stop)
{
    const auto named = [&](const std::string &name) -> const Dataset & {
        return **std::ranges::find(datasets, name, &Dataset::name);
    };
    const Dataset &dataset = named(finding.dataset);
    std::map<std::string, Indices> found;
    Indices &rows = found[dataset.name];
    switch (finding.evidence) {
    case Evidence::None:
        break;
    case Evidence::Gaps:
        rows = rowsThat(dataset, [&](Index row) { return dataset.features.row(row).hasNaN(); });
        break;
    case Evidence::ZeroRows:
        rows = rowsThat(dataset,
                        [&](Index row) { return (dataset.features.row(row).array() == 0).all(); });
        break;
    case Evidence::RepeatedRows:
        rows = rowsWithCopies(dataset, stop);
        break;
    case Evidence::LoneClasses: {
        Strings lone = classesOnlyIn(dataset, named(finding.other));
        std::ranges::sort(lone);
        rows = rowsThat(dataset, [&](Index row) {
            return std::ranges::binary_search(lone, dataset.classOf(row), std::less());
        });
        break;
    }
    case Evidence::SharedRows:
        for (const auto &[row, copy] : rowsInBoth(dataset, named(finding.other), stop)) {
            rows.push_back(row);
            found[finding.other].push_back(copy);
        }
        std::ranges::sort(found[finding.other]);
        break;
    }
    return found;
}

} // namespace shiftlab
