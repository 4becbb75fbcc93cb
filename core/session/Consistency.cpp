#include "core/session/Consistency.h"

#include <algorithm>

namespace shiftlab {
namespace {

bool allWithin(const auto &values, Index low, Index end)
{
    return std::ranges::all_of(values, [&](Index value) { return value >= low && value < end; });
}

bool isConsistent(const RunResult &run)
{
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

bool isConsistent(const DatasetRecord &record)
{
    if (!record.packed)
        return true;
    const Dataset &data = *record.packed;
    const Index rows = data.size();
    return data.name == record.name && rows == record.size && data.width() == record.width
           && data.features.size() > 0 && data.features.allFinite()
           && std::ssize(data.labels) == (data.hasLabels() ? rows : 0)
           && (data.sampleNames.empty() || std::ssize(data.sampleNames) == rows)
           && (!data.images || data.images->size() == rows)
           && allWithin(data.labels, noLabel, data.classCount())
           && allWithin(data.queryRows, 0, rows);
}

/// Whether it names something inside a folder.
bool isPlainName(const Path &name)
{
    return name == name.filename() && name != "." && name != ".." && !name.native().contains('\0');
}

} // namespace

void requireConsistent(const Session &session)
{
    if (!std::ranges::is_sorted(session.runs, {}, &RunResult::id)
        || (!session.runs.empty() && session.runs.back()->id > std::numeric_limits<int>::max() / 2))
        throw InputError("its runs are numbered wrongly");
    for (const SharedRun &run : session.runs) {
        if (!isConsistent(*run))
            throw InputError("run {} contradicts itself", run->id);
    }
    for (const DatasetRecord &record : session.datasets) {
        if (!isConsistent(record))
            throw InputError("the dataset {} contradicts itself", record.name);
    }
    for (const auto &[path, files] : session.sideFiles) {
        const auto isPlain = [](const auto &file) { return isPlainName(file.first); };
        if (!isPlainName(Path(path).filename()) || !std::ranges::all_of(*files, isPlain))
            throw InputError("one of its files would lie outside its folder");
    }
}

} // namespace shiftlab
