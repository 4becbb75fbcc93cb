#include "app/cli/Outputs.h"

#include "core/data/Origin.h"
#include "core/session/Links.h"

namespace shiftlab::cli {

void requireSeparateOutputs(const std::vector<Path> &outputs, const Session &session,
                            const std::vector<Path> &otherInputs)
{
    std::vector<Path> inputs = inputsOf(session);
    inputs.append_range(otherInputs);
    std::set<Path> places; // By name, since the outputs need not exist yet.
    for (const Path &output : outputs) {
        requireSeparateOutput(output, inputs);
        std::error_code ignored;
        if (output.empty() || is_other(output, ignored)) // /dev/stdout, say, can take several.
            continue;
        if (!places.insert(weakly_canonical(absolute(output), ignored)).second)
            throw InputError("{}: it is given for two outputs", output.string());
    }
}

} // namespace shiftlab::cli
