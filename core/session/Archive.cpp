// The session format: each record's fields, in order. To add a field, append it under
// `if (version >= N)`, give the record BOOST_CLASS_VERSION N, and raise sessionFormatVersion.
#include "core/session/Archive.h"

#include "core/base/Threads.h"
#include "core/session/Consistency.h"
#include "core/session/Fields.h"
#include "core/session/Pack.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/version.hpp>

#include <cstring>
#include <spanstream>
#include <sstream>

// Format 2.
BOOST_CLASS_VERSION(shiftlab::RunResult, 1)
BOOST_CLASS_VERSION(shiftlab::DatasetRecord, 1)
BOOST_CLASS_VERSION(shiftlab::StoredSession, 1)

namespace shiftlab {

using fields::Transfer;

void serialize(auto &archive, Stage &stage, unsigned /*version*/)
{
    Transfer{archive}(stage.kind, stage.arrays);
}

void serialize(auto &archive, Model &model, unsigned /*version*/)
{
    Classifier &classifier = model.classifier;
    Transfer{archive}(model.embedSource.stages, model.embedTarget.stages, classifier.kind,
                      classifier.rows, classifier.labels, classifier.trust, model.pictureOutputs);
}

void serialize(auto &archive, Curve &curve, unsigned /*version*/)
{
    Transfer{archive}(curve.name, curve.values);
}

void serialize(auto &archive, CovariancePair &pair, unsigned /*version*/)
{
    Transfer{archive}(pair.step, pair.source, pair.target);
}

void serialize(auto &archive, Task &task, unsigned /*version*/)
{
    Transfer{archive}(task.source, task.target, task.auxiliary);
}

void serialize(auto &archive, MethodChoice &method, unsigned /*version*/)
{
    Transfer{archive}(method.id, method.parameters);
}

void serialize(auto &archive, Conditions &conditions, unsigned /*version*/)
{
    Transfer{archive}(conditions.preprocessing, conditions.protocol, conditions.details);
}

void serialize(auto &archive, RunSpec &spec, unsigned /*version*/)
{
    Transfer{archive}(spec.method, spec.task, spec.conditions, spec.trial, spec.seed);
}

void serialize(auto &archive, Variant &variant, unsigned /*version*/)
{
    Transfer{archive}(variant.name, variant.scores);
}

void serialize(auto &archive, RunResult &run, unsigned version)
{
    Transfer{archive}(run.id, run.spec, run.status, run.message, run.seconds, run.scores,
                      run.variants, run.log.notes, run.log.curves, run.log.path, run.log.checkpoint,
                      run.classNames, run.predictions.labels, run.predictions.confidence, run.truth,
                      run.shots, run.model, run.arrays, run.texts);
    if (version >= 1)
        Transfer{archive}(run.name);
}

void serialize(auto &archive, Plan &plan, unsigned /*version*/)
{
    Transfer{archive}(plan.tasks, plan.methods, plan.conditions, plan.trials, plan.seed, plan.kind,
                      plan.controls);
}

void serialize(auto &archive, PackedPictures &pictures, unsigned /*version*/)
{
    Transfer{archive}(pictures.files);
}

void serialize(auto &archive, DatasetOrigin &origin, unsigned /*version*/)
{
    Transfer{archive}(origin.path, origin.options);
}

template <typename Archive>
void serialize(Archive &archive, Dataset &dataset, unsigned /*version*/)
{
    fields::Nullable pictures{std::dynamic_pointer_cast<const PackedPictures>(dataset.images)};
    Transfer{archive}(dataset.name, dataset.origin, dataset.features, dataset.labels,
                      dataset.classNames, dataset.sampleNames, pictures, dataset.representation,
                      dataset.notes, dataset.contentHash, dataset.queryRows, dataset.missingValues,
                      dataset.reading);
    if constexpr (Archive::is_loading::value)
        dataset.images = pictures.pointer;
}

template <typename Archive>
void serialize(Archive &archive, DatasetRecord &record, unsigned version)
{
    Transfer{archive}(record.name, record.origin.path, record.origin.options, record.contentHash,
                      record.size, record.width);
    fields::Nullable packed{record.packed};
    if (version >= 1)
        Transfer{archive}(packed, record.rowsHash);
    if constexpr (Archive::is_loading::value)
        record.packed = packed.pointer;
}

void serialize(auto &archive, ViewState &view, unsigned /*version*/)
{
    Transfer{archive}(view.settings, view.arrays);
}

void serialize(auto &archive, StoredSession &stored, unsigned version)
{
    Session &session = stored.session;
    Transfer{archive}(stored.folder, session.datasets, session.runs, session.plan, session.views,
                      session.notes);
    if (version >= 1)
        Transfer{archive}(session.sideFiles);
}

// The envelope stands in for Boost's header.
constexpr unsigned archiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

void encodeSession(const StoredSession &stored, std::streambuf &output)
{
    boost::archive::binary_oarchive archive(output, archiveFlags);
    archive & stored;
}

std::string encodeSession(const StoredSession &stored)
{
    std::stringbuf buffer;
    encodeSession(stored, buffer);
    return std::move(buffer).str();
}

StoredSession decodeSession(std::string_view bytes)
{
    std::ispanstream stream(bytes);
    boost::archive::binary_iarchive archive(*stream.rdbuf(), archiveFlags);
    fields::Ledger &ledger = Transfer{archive}.ledger();
    ledger.unread = stream.rdbuf();
    StoredSession stored;
    archive & stored;
    parallelFor(std::ssize(ledger.unfilled), [&](Index i) {
        const auto &[matrix, offset] = ledger.unfilled[i];
        std::memcpy(matrix->data(), bytes.data() + offset, matrix->size() * sizeof(double));
    });
    requireConsistent(stored.session);
    return stored;
}

} // namespace shiftlab
