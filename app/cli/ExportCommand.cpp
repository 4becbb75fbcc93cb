#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/data/images/OnnxOptions.h"
#include "core/session/OnnxExport.h"
#include "core/session/Refit.h"
#include "core/session/RunExport.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {

namespace {

class ExportCommand final : public Command
{
    std::string name() const override { return "export"; }
    std::string description() const override
    {
        return "Write a saved run's model as ONNX, or its adapted features";
    }

    std::vector<Option> options() override
    {
        return {
            {"SESSION", &m_session, "A .shiftlab file", true},
            {"--run", &m_runId, "The run's id; by default the latest `auto`, or the latest run"},
            {"--out", &m_file, "A .onnx file; or for features .npz, .mat, .csv or .parquet", true}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        const SharedRun run = m_runId == 0 ? adaptationRunOf(session) : session.requireRun(m_runId);
        requireExportable(*run, m_file);
        requireSafeOutputs({.exports = {m_file}}, session, {m_session});
        const std::string notice = exportNotice(*run, m_file);
        announce(m_file, notice);
        exportRun(run, session, {}, m_file, ProgressBar().context());

        const auto bytes = file_size(Path(m_file));
        const std::string python = isOnnxFile(m_file) ? pythonFor(*run, session, m_file) : "";
        if (json) {
            printJson({{"file", m_file},
                       {"run", run->id},
                       {"bytes", bytes},
                       {"notice", notice},
                       {"python", python}});
        } else {
            printMessage(fmt::format("wrote run {}, {}, to {}: {}", run->id, describe(*run), m_file,
                                     formatBytes(double(bytes))));
            fmt::print("{}", python);
        }
        return Success;
    }

    std::string m_session;
    int m_runId = 0;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> exportCommand()
{
    return std::make_unique<ExportCommand>();
}

} // namespace shiftlab::cli
