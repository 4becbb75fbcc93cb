#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Report.h"
#include "core/session/SessionFile.h"

#include <charconv>

namespace shiftlab::cli {
namespace {

void rename(Session &session, const std::string &text)
{
    int id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    if (error != std::errc() || *end != '=')
        throw InputError("--rename takes ID=NAME, not '{}'", text);
    session.renameRun(id, end + 1);
}

class EditCommand final : public Command
{
    std::string name() const override { return "edit"; }
    std::string description() const override
    {
        return "Rename or delete a session's runs, or set its notes";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--rename", &m_renames, "ID=NAME; an empty name brings the method's back"},
                {"--delete", &m_deleted, "A run's id"},
                {"--notes", &m_notes, "The session's notes"},
                {"--save", &m_output, "Where to write the session; in its place by default"}};
    }

    ExitStatus run() override
    {
        if (m_renames.empty() && m_deleted.empty() && !m_notes)
            throw InputError("give --rename, --delete or --notes");
        SessionFile output(m_output.empty() ? m_session : m_output);
        Session session = loadSession(m_session);
        requireSafeOutputs({.session = m_output}, session);
        for (const std::string &text : m_renames)
            rename(session, text);
        for (const int id : m_deleted)
            session.requireRun(id);
        session.removeRuns(m_deleted);
        session.notes = m_notes.value_or(session.notes);
        output.save(session);
        printRuns(session.runs, json);
        return Success;
    }

    std::string m_session;
    Strings m_renames;
    std::vector<int> m_deleted;
    std::optional<std::string> m_notes;
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> editCommand()
{
    return std::make_unique<EditCommand>();
}

} // namespace shiftlab::cli
