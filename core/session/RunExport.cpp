#include "core/session/RunExport.h"

#include "core/analysis/Latent.h"
#include "core/data/Export.h"
#include "core/data/images/OnnxOptions.h"
#include "core/session/HeldRows.h"
#include "core/session/Import.h"
#include "core/session/OnnxExport.h"

#include <numeric>
#include <ranges>

namespace shiftlab {

namespace {

Space loadedSpace(const SharedRun &run, const Session &session,
                  const std::vector<SharedDataset> &loaded, RunContext &context)
{
    const auto datasetNamed = [&](const std::string &name) {
        if (const auto found = std::ranges::find(loaded, name, &Dataset::name);
            found != loaded.end())
            return *found;
        if (!session.findDataset(name))
            throw InputError("the session has no dataset {}", name);
        return reloadDataset(*session.findDataset(name), context);
    };
    Space space{.spec = run->spec, .run = run, .target = datasetNamed(run->spec.task.target())};
    for (const std::string &name : run->spec.task.on(Side::Source))
        space.sources.push_back(datasetNamed(name));
    return space;
}

/// What is known of the rows of one domain. A list that the domain lacks holds empty texts.
struct DomainLists
{
    Strings datasets;
    Strings rows;
    Strings names;
    Strings labels;

    explicit DomainLists(const std::vector<SharedDataset> &parts, const Dataset &whole)
    {
        for (const SharedDataset &part : parts)
            datasets.insert(datasets.end(), part->size(), part->name);
        const RowIds ids = RowIds::of(whole);
        for (Index row = 0; row < whole.size(); ++row) {
            rows.push_back(std::to_string(ids.fileRow(row)));
            names.push_back(ids.name(row));
            labels.emplace_back(whole.classOf(row));
        }
    }
};

ExportLists withoutBlankLists(ExportLists lists)
{
    std::erase_if(lists, [](const ExportList &list) {
        return std::ranges::all_of(list.values, &std::string::empty);
    });
    return lists;
}

class AdaptedFeatures
{
public:
    AdaptedFeatures(const Space &space, const std::stop_token &stop)
        : m_outcome(*space.run->classified()),
          m_isPooled(space.sources.size() > 1),
          m_latent(space.rows(stop)),
          m_source(space.sources, *space.source()),
          m_target({space.target}, *space.target)
    {
        if (m_outcome.predictions.size() != space.target->size())
            throw InputError("the datasets have changed since this run");
        for (const auto &[row, label] : space.spec.as<Adaptation>().task.given)
            m_target.labels.at(row) = label;
        for (const int label : m_outcome.predictions.labels)
            m_predicted.push_back(label == noLabel ? "" : m_outcome.classNames[label]);
    }

    void writeTable(const Path &file, RunContext &context) &&
    {
        const auto both = [](Strings source, const Strings &target) {
            source.append_range(target);
            return source;
        };
        const std::size_t sourceSize = m_source.rows.size();
        const ExportLists lists{
            {"", "domain",
             both(Strings(sourceSize, "source"), Strings(m_target.rows.size(), "target"))},
            {"", "dataset", m_isPooled ? both(m_source.datasets, m_target.datasets) : Strings(),
             true},
            {"", "row", both(m_source.rows, m_target.rows)},
            {"", "name", both(m_source.names, m_target.names)},
            {"", "label", both(m_source.labels, m_target.labels), true},
            {"", "predicted", both(Strings(sourceSize), m_predicted), true}};
        exportTable({.features = std::move(m_latent.rows)}, withoutBlankLists(lists), file,
                    context);
    }

    void writeArrays(const Path &file, RunContext &context) const
    {
        const FloatMatrix &probabilities = m_outcome.predictions.probabilities;
        Indices order(probabilities.cols());
        std::ranges::iota(order, 0);
        const auto nameOfClass = [&](Index label) { return m_outcome.classNames[label]; };
        std::ranges::sort(order, naturalLess, nameOfClass);
        const Matrix ordered = probabilities(Eigen::placeholders::all, order).cast<double>();

        // These are compared with each other, so they are all numbers or all text.
        ExportLists lists = withoutBlankLists(
            {{"source_labels", "", m_source.labels},
             {"target_labels", "", m_target.labels},
             {"predictions", "", m_predicted},
             {"classes", "",
              order | std::views::transform(nameOfClass) | std::ranges::to<Strings>()}});
        const bool isText = std::ranges::any_of(
            lists, [](const ExportList &list) { return list.wholeNumbers().empty(); });
        for (ExportList &list : lists)
            list.isText = isText;
        lists.append_range(withoutBlankLists(
            {{"source_rows", "", m_source.rows},
             {"target_rows", "", m_target.rows},
             {"source_names", "", m_source.names, true},
             {"target_names", "", m_target.names, true},
             {"source_datasets", "", m_isPooled ? m_source.datasets : Strings(), true}}));
        exportArrays({{"source", m_latent.source()},
                      {"target", m_latent.target()},
                      {"probabilities", ordered}},
                     lists, file, context);
    }

private:
    const Classified &m_outcome;
    bool m_isPooled;
    LatentRows m_latent;
    DomainLists m_source;
    DomainLists m_target;
    Strings m_predicted;
};

} // namespace

void requireExportable(const RunResult &run, const Path &file)
{
    if (!std::ranges::contains(names(".onnx", ".npz", ".mat", ".csv", ".parquet"),
                               lowerCase(file.extension().string())))
        throw InputError("{}: the name must end in .onnx for the model, or in .npz, .mat, .csv or "
                         ".parquet for the features",
                         file.string());
    if (run.status != RunStatus::Done)
        throw InputError("run {} has not finished", run.id);
    if (isOnnxFile(file.string()) && !run.model())
        throw InputError("run {} has no model to export", run.id);
    if (!isOnnxFile(file.string())
        && !(run.spec.is<Adaptation>() && (run.model() || run.classified()->stored)))
        throw InputError("run {} has no adapted features to export", run.id);
}

std::string exportNotice(const RunResult &run, const Path &file)
{
    if (!isOnnxFile(file.string()))
        return fmt::format("holds every row of {} and {}, with their names and labels",
                           run.spec.task.source(), run.spec.task.target());
    const Index rows = run.model() ? rowsHeldBy(*run.model()) : 0;
    return rows == 0 ? ""
                     : fmt::format("holds {} of your data, transformed but not anonymous: the "
                                   "model compares new samples with them",
                                   counted(rows, "row"));
}

void exportRun(const SharedRun &run, const Session &session,
               const std::vector<SharedDataset> &loaded, const Path &file, RunContext &context)
{
    requireExportable(*run, file);
    if (isOnnxFile(file.string())) {
        writeFileAtomically(file, {onnxModelOf(*run, session, context)});
        return;
    }
    AdaptedFeatures features(loadedSpace(run, session, loaded, context), context.stop());
    if (isTablePath(file))
        std::move(features).writeTable(file, context);
    else
        features.writeArrays(file, context);
}

} // namespace shiftlab
