#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/session/Import.h"
#include "core/session/Links.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class RelinkCommand final : public Command
{
    std::string name() const override { return "relink"; }
    std::string description() const override
    {
        return "Find a session's moved datasets and files again";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"PLACE", &m_place, "Where one of them is now, or a folder that holds them", true},
                {"--dataset", &m_dataset,
                 "The dataset that PLACE is, if it has another file name now"}};
    }

    ExitStatus run() override
    {
        SessionFile file(m_session);
        Session session = file.load();
        if (!m_dataset.empty()
            && !std::ranges::contains(session.datasets, m_dataset, &DatasetRecord::name))
            throw InputError("{} has no dataset {}", m_session, m_dataset);
        if (!std::filesystem::exists(m_place))
            requireReadableFile(m_place);
        changeSideFiles(session, searchNear(m_place));
        Strings problems;
        Json places = Json::object();
        for (DatasetRecord &record : session.datasets) {
            try {
                if (record.name == m_dataset || isMissing(record))
                    relink(record);
                places[record.name] = record.origin.path;
            } catch (const InputError &error) {
                problems.emplace_back(error.what());
            }
        }
        for (const Path &path : missingSideFiles(session))
            problems.push_back(path.string() + " was not found");
        file.save(session);
        print(places);
        std::ranges::for_each(problems, printMessage);
        return problems.empty() ? Success : BadInput;
    }

    /// Only to the same content.
    void relink(DatasetRecord &record) const
    {
        const DatasetRecord moved = relinked(record, m_place, record.name == m_dataset);
        record.origin = reloadDataset(moved, ProgressBar().context())->origin;
    }

    void print(const Json &places) const
    {
        std::vector<Strings> table{{"dataset", "place"}};
        for (const auto &[name, place] : places.items())
            table.push_back({name, place});
        if (json)
            printJson({{"datasets", places}});
        else
            printTable(table);
    }

    std::string m_session;
    std::string m_place;
    std::string m_dataset;
};

} // namespace

std::unique_ptr<Command> relinkCommand()
{
    return std::make_unique<RelinkCommand>();
}

} // namespace shiftlab::cli
