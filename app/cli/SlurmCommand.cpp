#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/data/Source.h"
#include "core/data/images/Extraction.h"
#include "core/deep/Backbones.h"
#include "core/platform/Process.h"
#include "core/session/Study.h"

namespace shiftlab::cli {
namespace {

/// One word for the shell, whatever it holds.
std::string shellWord(const Path &path)
{
    return '\'' + joined(split(path.native(), '\''), R"('\'')") + '\'';
}

/// Nodes are often offline, so the data and the pretrained weights are downloaded beforehand.
void fetchInputs(const Study &study, RunContext &context)
{
    Strings backbones;
    for (const DatasetOrigin &origin : study.origins(context)) {
        if (isExample(origin.path) || !exists(origin.path)) // It may be on the nodes alone.
            continue;
        if (const Source source(anchored(origin)); source.holdsImages())
            backbones.emplace_back(source.options().backbone.empty() ? defaultBackbone
                                                                     : source.options().backbone);
    }
    for (MethodChoice &method : resolvedMethods(study.plan.methods))
        backbones.push_back(method.parameters["backbone"]);
    for (const BackboneInfo &pretrained : pretrainedBackbones()) {
        if (std::ranges::contains(backbones, pretrained.id))
            weightsFile(pretrained.id, context);
    }
}

constexpr std::string_view script = R"(#!/bin/sh
#SBATCH --job-name=shiftlab
#SBATCH --array=1-{shards}
#SBATCH --cpus-per-task={cores}
#SBATCH --signal=B:TERM@60
# Submit it with sbatch; submitting it again goes on where it stopped. Then merge the shards:
#     sh THIS-SCRIPT merge
cli={cli}
session={session}
if [ "$1" = merge ]; then
    set --
    for shard in $(seq {shards}); do set -- "$@" "$session.$shard"; done
    exec "$cli" merge "$@" --save "$session"
fi
exec "$cli" study {study} --shard "$SLURM_ARRAY_TASK_ID/{shards}" \
    --threads "$SLURM_CPUS_PER_TASK" --save "$session.$SLURM_ARRAY_TASK_ID"
)";

class SlurmCommand final : public Command
{
    std::string name() const override { return "slurm"; }
    std::string description() const override { return "Print a Slurm array script for a study"; }

    std::vector<Option> options() override
    {
        return {{"STUDY", &m_study, "A .toml file, or the name of a preset", true},
                {"--shards", &m_shards, "How many jobs share the runs", true},
                {"--cores", &m_cores, "For each job"},
                {"--save", &m_sessionFile, "The merged session; the shards lie beside it", true}};
    }

    ExitStatus run() override
    {
        if (m_shards < 1 || m_cores < 1)
            throw InputError("--shards and --cores must be at least 1");
        namespace fs = std::filesystem;
        fetchInputs(readStudy(m_study), ProgressBar().context());
        fmt::print(script, fmt::arg("shards", m_shards), fmt::arg("cores", m_cores),
                   fmt::arg("cli", shellWord(programPath())),
                   fmt::arg("session", shellWord(fs::absolute(m_sessionFile))),
                   fmt::arg("study", shellWord(fs::exists(m_study) ? fs::absolute(m_study)
                                                                   : Path(m_study))));
        return Success;
    }

    std::string m_study;
    std::string m_sessionFile;
    int m_shards = 0;
    int m_cores = 1;
};

} // namespace

std::unique_ptr<Command> slurmCommand()
{
    return std::make_unique<SlurmCommand>();
}

} // namespace shiftlab::cli
