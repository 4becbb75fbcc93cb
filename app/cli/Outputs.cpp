#include "app/cli/Outputs.h"

#include "app/cli/Terminal.h"
#include "core/data/Origin.h"
#include "core/data/images/ImageFiles.h"
#include "core/session/Envelope.h"
#include "core/session/Links.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {
namespace {

namespace fs = std::filesystem;

bool hasContent(const Path &file)
{
    std::error_code ignored;
    return is_regular_file(file, ignored) && file_size(file) > 0;
}

/// The published splits and the ground truth in the folders that the session names for them.
std::vector<Path> filesInSideFolders(const Session &session)
{
    std::vector<Path> files;
    std::error_code ignored;
    for (const Path &side : sideFilesOf(session)) {
        for (const Path &file : fs::directory_iterator(side, ignored)) {
            if (file.extension() == ".mat" || file.extension() == ".txt")
                files.push_back(file);
        }
    }
    return files;
}

bool hasFinishedRun(const Session &session)
{
    return std::ranges::contains(session.runs, RunStatus::Done, &RunResult::status);
}

} // namespace

void requireSafeOutputs(const Outputs &outputs, const Session &session,
                        const std::vector<Path> &otherInputs)
{
    std::vector<Path> inputs = inputsOf(session);
    inputs.append_range(filesInSideFolders(session));
    inputs.append_range(otherInputs);
    std::vector<Path> files = outputs.exports;
    files.push_back(outputs.session);

    std::set<Path> places; // By name, since the outputs need not exist yet.
    for (const Path &file : files) {
        requireSeparateOutput(file, inputs);
        // No command writes a picture, and any picture may belong to an image folder or list.
        if (hasContent(file) && isImageName(file.string()))
            throw InputError("{}: it is a picture, so it cannot be the output", file.string());
        std::error_code ignored;
        if (file.empty() || is_other(file, ignored)) // /dev/stdout, say, can take several.
            continue;
        if (!places.insert(weakly_canonical(absolute(file), ignored)).second)
            throw InputError("{}: it is given for two outputs", file.string());
    }
    if (hasContent(outputs.session)
        && !startsAsSession(readFile(outputs.session, envelopeHeaderSize))) {
        throw InputError("{}: it is not a session, so it is not replaced; choose another name",
                         outputs.session.string());
    }
}

void announce(const Path &file, std::string_view notice)
{
    if (!notice.empty())
        printMessage(fmt::format("note: {} {}", file.string(), notice));
}

Option probabilitiesOption(bool &value)
{
    return {"--probabilities", &value, "Give the predictions a column p_CLASS for each class"};
}

Probabilities probabilitiesOf(bool everyClass)
{
    return everyClass ? Probabilities::OfEveryClass : Probabilities::OfPrediction;
}

std::vector<Path> inputsOfAll(const std::vector<SharedDataset> &datasets)
{
    std::vector<Path> inputs;
    for (const SharedDataset &dataset : datasets)
        inputs.append_range(inputsOf(dataset->origin));
    return inputs;
}

bool wouldLoseFinishedRuns(const Path &file, const Session &session)
{
    if (hasFinishedRun(session) || !hasContent(file))
        return false;
    try {
        return hasFinishedRun(loadSession(file));
    } catch (const InputError &) {
        return true;
    }
}

} // namespace shiftlab::cli
