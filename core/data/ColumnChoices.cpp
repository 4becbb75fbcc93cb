#include "core/data/ColumnChoices.h"

#include "core/data/readers/ColumnRoles.h"

namespace shiftlab {
namespace {

/// Edits the options that name columns.
class ColumnOptions
{
public:
    ColumnOptions(Parameters &options, const std::vector<FileColumn> &columns) : m_options(options)
    {
        for (const FileColumn &column : columns)
            m_header.push_back(column.name);
    }

    /// The heading, or the column's number where a list could misread the heading.
    std::string nameOf(Index column) const
    {
        const std::string &name = m_header[column];
        const bool plain =
            !name.contains('+') && name != noneOption && std::ranges::count(m_header, name) == 1;
        return plain ? name : std::to_string(column + 1);
    }

    /// Adds the column to the list under `key`, or takes it out.
    void list(const std::string &key, Index column, bool included)
    {
        Indices listed;
        try {
            listed = columnsNamed(m_header, m_options[key] == noneOption ? "" : m_options[key]);
        } catch (const InputError &) {
            listed.clear(); // A list that names no real column is replaced.
        }
        if (std::ranges::contains(listed, column) != included) {
            included ? listed.push_back(column) : void(std::erase(listed, column));
            Strings names;
            for (const Index each : listed)
                names.push_back(nameOf(each));
            m_options[key] = joined(names, "+");
        }
        if (m_options[key].empty())
            m_options.erase(key);
    }

private:
    Parameters &m_options;
    Strings m_header;
};

} // namespace

Parameters withRole(Parameters options, const std::vector<FileColumn> &columns, Index column,
                    FieldRole role)
{
    constexpr std::array singleRoles{std::pair(FieldRole::Labels, "labels"),
                                     std::pair(FieldRole::Names, "names"),
                                     std::pair(FieldRole::Domains, "domains")};
    ColumnOptions edit(options, columns);
    for (const auto &[single, key] : singleRoles) {
        edit.list(key, column, false);
        if (role == single)
            options[key] = edit.nameOf(column);
        else if (columns[column].role == single)
            options[key] = noneOption;
    }
    if (columns[column].role == FieldRole::Domains || role == FieldRole::Domains)
        options.erase("domain");
    edit.list("ignore", column, role == FieldRole::Unknown);
    edit.list(options.contains("features") ? "features" : "keep", column,
              role == FieldRole::Features);
    return options;
}

Parameters withType(Parameters options, const std::vector<FileColumn> &columns, Index column,
                    ColumnType type)
{
    ColumnOptions edit(options, columns);
    for (const ColumnType each : allValues<ColumnType>())
        edit.list(nameOf(each), column, each == type);
    return options;
}

} // namespace shiftlab
