#include "core/session/NewRows.h"

#include "core/data/Loading.h"
#include "core/data/Source.h"
#include "core/data/images/OnnxOptions.h"
#include "core/session/Import.h"

namespace shiftlab {

namespace {

/// A model from version 0.2 knows no column names, so a table is put in the order of the headings
/// of the one that it was fitted to, if those can still be had.
void readAsVersion02(DatasetOrigin &origin, DatasetOrigin like)
{
    origin.options.insert(like.options.extract("rules"));
    origin.options.insert(like.options.extract("order"));
    if (std::error_code ignored; !is_regular_file(like.path, ignored))
        return;
    if (const Source source(anchored(like)); source.kind() == SourceKind::Table)
        origin.options.try_emplace("order", joined(source.fieldNames(), "+"));
}

} // namespace

SharedDataset loadNewRows(DatasetOrigin origin, const Session &session, const std::string &like,
                          const Backbone &backbone, const ColumnEncoder &columns,
                          RunContext &context)
{
    if (const DatasetRecord *record = session.findDataset(like)) {
        if (!origin.options.contains("backbone"))
            origin.options.merge(backboneOptionsOf(anchored(record->origin).options));
        if (columns.inputs.front().column.name.empty() && record->origin.options.contains("rules"))
            readAsVersion02(origin, record->origin);
        origin.options.try_emplace("width", std::to_string(record->width));
    }
    origin.options.try_emplace("backbone", backbone.name);
    origin = expecting(origin, columns.columns());
    return importDatasets({origin}, {}, context, true).front();
}

NewPredictions predictNewRows(const DatasetOrigin &origin, const Session &session,
                              const RunResult &run, RunContext &context)
{
    const Model *model = run.model();
    if (!model)
        throw InputError("run {} has no model to classify with", run.id);
    // Nothing is scored, so no column may be guessed to be the labels and then be refused as such.
    DatasetOrigin unlabelled = origin;
    if (!model->input.columns->inputs.front().column.name.empty())
        unlabelled.options.try_emplace("labels", noneOption);
    const SharedDataset dataset = loadNewRows(unlabelled, session, run.spec.task.target(),
                                              model->backbone, *model->input.columns, context);
    return {dataset, classify(*model, *dataset, context)};
}

} // namespace shiftlab
