#include "tests/support/CommandLine.h"

#include <QProcess>

namespace shiftlab::testing {

CommandResult runProgram(const std::string &program, const Strings &arguments)
{
    QStringList words;
    for (const std::string &argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.start(QString::fromStdString(program), words);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

CommandResult runCli(const Strings &arguments)
{
    return runProgram(SHIFTLAB_CLI, arguments);
}

} // namespace shiftlab::testing
