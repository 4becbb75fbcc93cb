#include "tests/support/Blobs.h"

#include "core/base/Csv.h"
#include "core/run/Execute.h"

namespace shiftlab::testing {

Dataset Blobs::make() const
{
    const Matrix centres = 2 * Random(classes, width).normal(classes, width);
    Random random(seed);
    const RowVector offset = shift * random.normal(1, width);
    const RowVector stretch = (0.2 * shift * random.normal(1, width)).array().exp();

    Dataset dataset{.name = name, .features = random.normal(classes * rowsPerClass, width)};
    Strings classOfEachRow;
    for (Index row = 0; row < dataset.size(); ++row) {
        const Index label = row / rowsPerClass;
        auto features = dataset.features.row(row);
        features = (features + centres.row(label)).cwiseProduct(stretch) + offset;
        classOfEachRow.emplace_back(1, char('a' + label));
    }
    dataset.setLabels(classOfEachRow);
    return sealed(std::move(dataset));
}

std::vector<SharedDataset> blobDomains()
{
    return {shared(Blobs().make()), shared(Blobs{.name = "target", .shift = 1, .seed = 2}.make())};
}

SharedDataset shared(Dataset dataset)
{
    return std::make_shared<const Dataset>(std::move(dataset));
}

SharedDataset rowsWhere(const Dataset &dataset, const std::function<bool(Index)> &keeps)
{
    Indices rows;
    Strings classes;
    for (Index row = 0; row < dataset.size(); ++row) {
        if (keeps(row)) {
            rows.push_back(row);
            classes.emplace_back(dataset.classOf(row));
        }
    }
    Dataset part{.name = dataset.name,
                 .features = dataset.features(rows, Eigen::placeholders::all),
                 .columns = dataset.columns};
    part.setLabels(classes);
    return shared(sealed(std::move(part)));
}

RunResult runMethod(const MethodChoice &method, const std::vector<SharedDataset> &datasets,
                    const Conditions &conditions)
{
    RunContext context;
    const RunSpec spec{
        resolvedMethods({method}).front(), {datasets[0]->name, datasets[1]->name}, conditions};
    return execute(spec, Workspace(datasets), context);
}

void writeCsv(const Dataset &dataset, const Path &path)
{
    Strings cells;
    for (Index column = 0; column < dataset.width(); ++column)
        cells.push_back(fmt::format("x{}", column));
    cells.emplace_back("label");
    std::string text = csvLine(cells);
    for (Index row = 0; row < dataset.size(); ++row) {
        std::ranges::transform(dataset.features.row(row), cells.begin(), formatReal);
        cells.back() = dataset.classOf(row);
        text += csvLine(cells);
    }
    writeFileAtomically(path, {text});
}

} // namespace shiftlab::testing
