#include "core/session/SessionFile.h"

#include "core/data/Example.h"
#include "core/session/Archive.h"
#include "core/session/Envelope.h"

#include <ranges>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

Path folderOf(const Path &file)
{
    return fs::absolute(file).lexically_normal().parent_path();
}

/// Follows a dataset that moved along with its session.
void relocate(DatasetOrigin &origin, const Path &oldFolder, const Path &newFolder)
{
    if (isExample(origin.path))
        return;
    const Path moved = (newFolder / origin.path.lexically_relative(oldFolder)).lexically_normal();
    std::error_code ignored;
    if (fs::exists(moved, ignored))
        origin.path = moved;
}

/// Whether every index in a run points at something, so that readers need not check.
bool isConsistent(const RunResult &run)
{
    const auto allWithin = [](const auto &values, Index low, Index end) {
        return std::ranges::all_of(values,
                                   [&](Index value) { return value >= low && value < end; });
    };
    const Index classes = std::ssize(run.classNames);
    const Labels &predicted = run.predictions.labels;
    const bool rowsAgree = run.predictions.confidence.size() == predicted.size()
                           && (run.truth.empty() || run.truth.size() == predicted.size());
    if (!rowsAgree || !allWithin(predicted, 0, classes) || !allWithin(run.truth, noLabel, classes)
        || !allWithin(run.shots, 0, std::ssize(run.truth))) {
        return false;
    }
    if (!run.model)
        return true;
    const Classifier &classifier = run.model->classifier;
    return (!run.model->readsPictures() || run.model->pictureOutputs.size() == 2)
           && (classifier.trust.empty() || classifier.trust.size() == classifier.labels.size())
           && !classifier.labels.empty() && classifier.rows->rows() == std::ssize(classifier.labels)
           && allWithin(classifier.labels, 0, classes);
}

} // namespace

void saveSession(const Session &session, const Path &path)
{
    writeEnvelope(path, encodeSession({session, folderOf(path)}));
}

Session loadSession(const Path &path)
{
    const std::string bytes = readEnvelope(path);
    try {
        auto [session, savedIn] = decodeSession(std::string_view(bytes).substr(envelopeHeaderSize));
        for (const SharedRun &run : session.runs) {
            if (!isConsistent(*run))
                throw InputError("run {} contradicts itself", run->id);
        }
        for (DatasetRecord &record : session.datasets)
            relocate(record.origin, savedIn, folderOf(path));
        return std::move(session);
    } catch (const std::exception &error) {
        throw InputError("{}: the session is damaged: {}", path.string(), messageOf(error));
    }
}

} // namespace shiftlab
