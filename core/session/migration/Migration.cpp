#include "core/session/migration/Migration.h"

#include "core/base/Serialiser.h"
#include "core/data/Example.h"
#include "core/session/Pack.h"
#include "core/session/migration/Outcomes.h"
#include "core/session/migration/Views.h"

namespace shiftlab {

namespace {

Task taskOf(const format2::Task &task, const KindInfo &kind)
{
    if (&kind == &Retrieval::info())
        return RetrievalTask{task.source, task.target.empty() ? task.source : task.target,
                             task.auxiliary};
    if (&kind == &Transfer::info())
        return TransferTask{task.source, task.auxiliary, task.target};
    return AdaptationTask{task.source.empty() ? Strings() : Strings{task.source}, task.target};
}

Conditions conditionsOf(const format2::Conditions &old, const KindInfo &kind)
{
    Parameters details = old.details;
    Conditions conditions = startingConditionsOf(kind);
    conditions.preprocessing = old.preprocessing;
    conditions.features = details["features"];
    if (AdaptationSettings *settings = conditions.adaptation())
        *settings = {old.protocol, details["splits"]};
    if (auto *settings = std::get_if<TransferSettings>(&conditions.settings))
        settings->hierarchy = details["hierarchy"];
    std::erase_if(details, [&](const auto &entry) {
        return !std::ranges::contains(kind.settings.parameters, entry.first, &Parameter::key);
    });
    conditions.read(details);
    return conditions;
}

SharedRun runOf(format2::Run &old, const format2::Session &session, EncoderShelf &encoders)
{
    const KindInfo &kind = kindOfMethod(old.spec.method.id);
    RunResult run{.id = old.id,
                  .spec = {old.spec.method, taskOf(old.spec.task, kind),
                           conditionsOf(old.spec.conditions, kind), old.spec.trial, old.spec.seed},
                  .status = old.status,
                  .message = old.message,
                  .seconds = old.seconds,
                  .scores = old.scores,
                  .log = {old.notes, std::move(old.curves), std::move(old.path)},
                  .name = old.name};
    run.spec.conditions.asInVersion02 = true;
    if (run.status == RunStatus::Done)
        run.outcome = std::make_shared<Outcome>(outcomeOf(old, kind, session, encoders));
    else
        run.log.checkpoint = std::move(old.checkpoint);
    return std::make_shared<RunResult>(std::move(run));
}

Plan planOf(const format2::Plan &old)
{
    const auto found = std::ranges::find(allKinds(), old.kind, &KindInfo::id);
    const KindInfo &kind = found == allKinds().end() ? Adaptation::info() : **found;
    Plan plan{{},         old.methods, conditionsOf(old.conditions, kind),
              old.trials, old.seed,    old.controls};
    for (const format2::Task &task : old.tasks)
        plan.tasks.push_back(taskOf(task, kind));
    return plan;
}

SharedDataset datasetOf(format2::Dataset old, const DatasetOrigin &origin)
{
    const auto dataset =
        std::make_shared<Dataset>(Dataset{.name = old.name,
                                          .origin = origin,
                                          .features = std::move(old.features),
                                          .labels = std::move(old.labels),
                                          .classNames = std::move(old.classNames),
                                          .sampleNames = std::move(old.sampleNames),
                                          .representation = old.representation,
                                          .notes = old.notes,
                                          .contentHash = old.contentHash,
                                          .queryRows = old.queryRows,
                                          .missingValues = old.missingValues,
                                          .reading = old.reading});
    if (old.pictures) {
        const auto pictures = std::make_shared<PackedPictures>();
        pictures->files = std::move(old.pictures->files);
        dataset->images = pictures;
    }
    return dataset;
}

DatasetRecord recordOf(format2::DatasetRecord &old)
{
    DatasetRecord record{
        old.name,    {old.path, old.options}, old.contentHash, old.size, old.width, nullptr,
        old.rowsHash};
    // Read by today's rules, a file might not give the data that the results describe.
    if (!isExample(old.path))
        record.origin.options["rules"] = "0.2";
    if (old.packed)
        record.packed = datasetOf(std::move(*old.packed), record.origin);
    return record;
}

} // namespace

StoredSession migratedFromFormat2(std::string_view payload)
{
    auto old = deserialised<format2::Session>(payload);
    Session session{.plan = planOf(old.plan), .notes = old.notes};
    EncoderShelf encoders;
    for (format2::Run &run : old.runs)
        session.runs.push_back(runOf(run, old, encoders));
    for (format2::DatasetRecord &record : old.datasets)
        session.datasets.push_back(recordOf(record));
    for (auto &[path, files] : old.sideFiles)
        session.sideFiles[path] = std::make_shared<PackedFiles>(std::move(files));
    migrateViews(old, session);
    return {std::move(session), old.folder};
}

} // namespace shiftlab
