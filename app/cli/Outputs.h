#pragma once

#include "app/cli/Command.h"
#include "core/session/Session.h"

namespace shiftlab::cli {

/// The files that a command will write. An empty path was not asked for.
struct Outputs
{
    Path session;
    std::vector<Path> exports;
};

/// Every command that writes a file calls this before its work. It throws an InputError if an
/// output cannot be written, or would replace a file that `session` reads, one of `otherInputs`,
/// a picture or another output, or if the session would replace a file that is no session.
void requireSafeOutputs(const Outputs &outputs, const Session &session,
                        const std::vector<Path> &otherInputs = {});

/// Says what a file that is about to be written holds of the user's rows, unless `notice` is empty.
void announce(const Path &file, std::string_view notice);

/// `--probabilities`, and what its value asks of a table of predictions.
Option probabilitiesOption(bool &value);
Probabilities probabilitiesOf(bool everyClass);

/// The files and folders that these datasets were read from, their label files included.
std::vector<Path> inputsOfAll(const std::vector<SharedDataset> &datasets);

/// Whether `file` holds a finished run and `session` holds none. A session that this version
/// cannot read is taken to hold one.
bool wouldLoseFinishedRuns(const Path &file, const Session &session);

} // namespace shiftlab::cli
