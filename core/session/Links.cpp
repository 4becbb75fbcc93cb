#include "core/session/Links.h"

#include "core/data/Example.h"
#include "core/data/Origin.h"

#include <ranges>

namespace shiftlab {
namespace {

bool isThere(const Path &path)
{
    std::error_code ignored;
    return exists(path, ignored);
}

void changeSideFiles(Parameters &values, const PathChange &change)
{
    // A backbone may also be a name, or a sweep.
    if (const auto found = values.find("backbone");
        found != values.end() && found->second.find_first_of("./") != std::string::npos
        && !found->second.starts_with('['))
        found->second = change(found->second);
}

void changeSideFiles(Conditions &conditions, const PathChange &change)
{
    for (std::string *file : conditions.files()) {
        if (!file->empty())
            *file = change(*file);
    }
}

void setOrigin(DatasetRecord &record, const DatasetOrigin &origin)
{
    if (record.packed && origin != record.origin) {
        const auto dataset = std::make_shared<Dataset>(*record.packed);
        dataset->origin = origin;
        record.packed = dataset;
    }
    record.origin = origin;
}

/// The dataset's own path, and those in its options.
void changePaths(DatasetRecord &record, const PathChange &change)
{
    if (record.packed || isExample(record.origin.path))
        return;
    const std::vector<Path> inputs = inputsOf(record.origin);
    record.origin.path = change(record.origin.path);
    for (auto &[key, value] : record.origin.options) {
        if (key != "anchor" && std::ranges::contains(inputs, Path(value)))
            value = change(value);
    }
}

/// A thousand runs may name the same file.
PathChange remembering(const PathChange &change)
{
    return [change, known = std::map<Path, Path>()](const Path &path) mutable {
        return known.contains(path) ? known.at(path) : known[path] = change(path);
    };
}

} // namespace

std::set<Path> sideFilesOf(const Session &session)
{
    std::set<Path> files;
    Session copy = session;
    changeSideFiles(copy, [&](const Path &path) { return *files.insert(path).first; });
    return files;
}

std::vector<Path> inputsOf(const Session &session)
{
    auto inputs = sideFilesOf(session) | std::ranges::to<std::vector>();
    for (const DatasetRecord &record : session.datasets)
        inputs.append_range(inputsOf(record.origin));
    return inputs;
}

void changeSideFiles(Session &session, const PathChange &change)
{
    const PathChange known = remembering(change);
    for (DatasetRecord &record : session.datasets) {
        DatasetOrigin origin = record.origin;
        changeSideFiles(origin.options, known);
        setOrigin(record, origin);
    }
    for (Plan *plan : session.plans()) {
        changeSideFiles(plan->conditions, known);
        for (MethodChoice &method : plan->methods)
            changeSideFiles(method.parameters, known);
    }
    for (SharedRun &run : session.runs) {
        RunSpec spec = run->spec;
        changeSideFiles(spec.conditions, known);
        changeSideFiles(spec.method.parameters, known);
        if (spec == run->spec)
            continue;
        const auto changed = std::make_shared<RunResult>(*run);
        changed->spec = std::move(spec);
        run = changed;
    }
}

void followSession(Session &session, const Path &oldFolder, const Path &newFolder)
{
    if (oldFolder == newFolder)
        return;
    const auto follow = [&](const Path &path) {
        const Path moved = (newFolder / path.lexically_relative(oldFolder)).lexically_normal();
        const bool follows = path.is_absolute() && !session.sideFiles.contains(path.native());
        return follows && isThere(moved) ? moved : path;
    };
    for (DatasetRecord &record : session.datasets)
        changePaths(record, follow);
    changeSideFiles(session, follow);
}

bool isMissing(const DatasetRecord &record)
{
    return !record.packed && !isExample(record.origin.path)
           && !std::ranges::all_of(inputsOf(anchored(record.origin)), isThere);
}

std::vector<Path> missingSideFiles(const Session &session)
{
    return sideFilesOf(session) | std::views::filter(std::not_fn(isThere))
           | std::ranges::to<std::vector>();
}

PathChange searchNear(const Path &place)
{
    // With a closing slash, a folder would count as its own parent.
    std::vector<Path> folders{(absolute(place) / "").lexically_normal().parent_path()};
    while (folders.size() < 4)
        folders.push_back(folders.back().parent_path());
    return [folders](const Path &path) {
        for (Path ending = path.relative_path(); !isThere(path) && !ending.empty();) {
            for (const Path &folder : folders) {
                if (isThere(folder / ending))
                    return folder / ending;
            }
            ending = std::ranges::fold_left(ending | std::views::drop(1), Path(), std::divides());
        }
        return path;
    };
}

DatasetRecord relinked(DatasetRecord record, const Path &place, bool exactly)
{
    if (exactly)
        record.origin.path = absolute(place).lexically_normal();
    changePaths(record, searchNear(place));
    return record;
}

} // namespace shiftlab
