#include "core/base/Csv.h"
#include "core/base/Error.h"
#include "core/base/FileErrors.h"
#include "core/base/TextFile.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/FieldRole.h"
#include "core/deep/mucale/Hierarchy.h"

#include <unicode/normalizer2.h>

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;
using Rows = std::vector<Strings>;
using Keys = std::set<std::string>;

constexpr std::size_t mostTableBytes = 8'000'000;
constexpr std::size_t mostAncestors = 64;

/// What two spellings of one name share.
std::string keyOf(std::string_view name)
{
    if (const std::optional<double> number = parseReal(trimmed(name)))
        return formatReal(*number);
    // This also joins the accents that macOS splits off in folder names, and maps odd spaces.
    UErrorCode status = U_ZERO_ERROR;
    std::string key;
    icu::StringByteSink sink(&key);
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, name, sink, nullptr,
                                                                     status);
    std::erase_if(key, [](char c) { return c == ' ' || c == '\t' || c == '_'; });
    return key;
}

Rows rowsOf(std::string_view table, char separator)
{
    Rows rows;
    for (const std::string_view line : split(table, '\n')) {
        Strings cells =
            cellsOf(trimmed(line).empty() ? "" : line.substr(0, line.find('\r')), {separator});
        std::ranges::transform(cells, cells.begin(), unguarded);
        if (cells.size() > 1)
            rows.push_back(std::move(cells));
    }
    const auto differ = [](const Strings &a, const Strings &b) { return a.size() != b.size(); };
    if (separator == ' ' && std::ranges::adjacent_find(rows, differ) != rows.end()) {
        for (Strings &row : rows) // "n02107574 mountain dog"
            row = {row.front(), joined(row | std::views::drop(1), " ")};
    }
    return rows;
}

/// Empties a column such as `notes`, unless that is a class or a group, or the table has only
/// pairs.
void dropRemarks(Rows &rows, const Keys &classes)
{
    for (std::size_t i = 0; !rows.empty() && rows[0].size() > 2 && i < rows[0].size(); ++i) {
        const std::string heading = rows[0][i];
        const auto hasIt = [&](const Strings &row) { return std::ranges::contains(row, heading); };
        if (!std::ranges::contains(std::array{HeadingHint::Remark, HeadingHint::Time},
                                   hintOf(heading))
            || classes.contains(keyOf(heading)) || std::ranges::count_if(rows, hasIt) > 1)
            continue;
        for (Strings &row : rows) {
            if (i < row.size())
                row[i].clear();
        }
    }
}

/// The table's rows, each from its class upwards. The separator and the class's column are those
/// that name the most classes.
Rows classRows(std::string_view table, const Keys &classes)
{
    Rows best;
    std::size_t column = 0;
    std::size_t mostNamed = 0;
    for (const char separator : std::string_view("\t,;| ")) {
        const Rows rows = mostNamed < classes.size() ? rowsOf(table, separator) : Rows();
        std::map<std::size_t, Keys> named;
        for (const Strings &row : rows) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                if (std::string key = keyOf(row[i]); classes.contains(key))
                    named[i].insert(std::move(key));
            }
        }
        for (const auto &[i, keys] : named) {
            if (keys.size() > mostNamed)
                std::tie(best, column, mostNamed) = std::tuple(rows, i, keys.size());
        }
    }
    dropRemarks(best, classes);
    const bool downwards = std::ranges::all_of(best, [&](const Strings &row) {
        return std::ranges::all_of(row | std::views::drop(column + 1), &std::string::empty);
    });
    std::erase_if(best,
                  [&](const Strings &row) { return row.size() <= column || row[column].empty(); });
    for (Strings &row : best) {
        row = downwards ? Strings(row.rend() - Index(column) - 1, row.rend())
                        : Strings(row.begin() + Index(column), row.end());
        std::erase(row, "");
    }
    std::erase_if(best, [](const Strings &row) { return row.size() < 2; });
    return best;
}

class Resolver
{
public:
    Resolver(Rows rows, const Strings &classes) : m_rows(std::move(rows)), m_hierarchy{classes}
    {
        for (const Strings &row : m_rows)
            m_rowsOf[keyOf(row.front())].push_back(&row);
        m_chained = std::ranges::all_of(m_rows, [](const Strings &row) { return row.size() == 2; });
    }

    Hierarchy resolve()
    {
        for (const std::string &name : m_hierarchy.classes)
            m_hierarchy.ancestors.push_back(ancestorsOf(name));
        std::set<std::string> unused;
        for (const Strings &row : m_rows | std::views::drop(1)) { // The first may be a header.
            if (!m_used.contains(keyOf(row.front())))
                unused.insert(row.front());
        }
        note("the hierarchy's entries for classes that the source lacks are ignored", unused);
        note("names in the hierarchy were matched despite their case or spacing", m_respelt);
        return m_hierarchy;
    }

private:
    void note(std::string_view text, const std::set<std::string> &names)
    {
        if (!names.empty())
            m_hierarchy.notes.push_back(
                fmt::format("{}: {}", text, abridged({names.begin(), names.end()})));
    }

    /// The rows that start with this name. Two classes that differ only in spelling keep their own.
    std::vector<const Strings *> rowsFor(const std::string &name)
    {
        std::vector<const Strings *> rows = m_rowsOf[keyOf(name)];
        m_used.insert(keyOf(name));
        std::erase_if(rows, [&](const Strings *row) {
            return row->front() != name && std::ranges::contains(m_hierarchy.classes, row->front())
                   && std::ranges::contains(m_rowsOf[keyOf(name)], name,
                                            [](auto *each) { return each->front(); });
        });
        for (const Strings *row : rows)
            noteSpelling(row->front(), name);
        return rows;
    }

    void noteSpelling(const std::string &written, const std::string &meant)
    {
        if (written != meant)
            m_respelt.insert(fmt::format("'{}' as '{}'", written, meant));
    }

    /// One spelling for each generic class.
    std::string spelling(const std::string &name)
    {
        const std::string &first = m_spellings.try_emplace(keyOf(name), name).first->second;
        noteSpelling(name, first);
        return first;
    }

    static void requireOneParent(const std::string &child, const std::string &a,
                                 const std::string &b)
    {
        if (keyOf(a) != keyOf(b))
            throw InputError("in the hierarchy, '{}' has two parents: '{}' and '{}'", child, a, b);
    }

    /// In a table of pairs, a generic class may have a row of its own.
    void followChain(Strings &line)
    {
        // Numbers name classes and groups alike, so they form no chains.
        while (!parseReal(line.back()) && line.size() <= mostAncestors) {
            const std::string child = line.back();
            for (const Strings *row : rowsFor(child)) {
                if (keyOf(row->back()) == keyOf(child))
                    continue;
                if (line.back() == child)
                    line.push_back(row->back());
                requireOneParent(child, line.back(), row->back());
            }
            if (line.back() == child)
                return;
            requireNoCycle(line);
        }
    }

    /// A class may share its name with its parent, and with no other ancestor.
    static void requireNoCycle(const Strings &line)
    {
        Keys seen;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (!seen.insert(keyOf(line[i])).second && keyOf(line[i]) != keyOf(line[i - 1])
                && !parseReal(line[i]))
                throw InputError("the hierarchy has a cycle: {}",
                                 joined(line | std::views::take(i + 1), " -> "));
        }
    }

    Strings ancestorsOf(const std::string &name)
    {
        Strings line;
        for (const Strings *row : rowsFor(name)) {
            if (row->size() > mostAncestors)
                throw InputError("the hierarchy is past the limit of {} levels", mostAncestors);
            for (std::size_t i = 1; i < std::min(line.size(), row->size()); ++i)
                requireOneParent(line[i - 1], line[i], (*row)[i]);
            if (row->size() > line.size())
                line = *row;
        }
        if (line.empty())
            return {};
        if (m_chained)
            followChain(line);
        requireNoCycle(line);
        for (std::size_t i = 1; i + 1 < line.size(); ++i) {
            const auto known = m_parents.try_emplace({i, keyOf(line[i])}, line[i + 1]).first;
            requireOneParent(line[i], known->second, line[i + 1]);
        }
        Strings ancestors;
        for (const std::string &ancestor : line | std::views::drop(1))
            ancestors.push_back(spelling(ancestor));
        return ancestors;
    }

    Rows m_rows;
    Hierarchy m_hierarchy;
    bool m_chained = false;
    std::map<std::string, std::vector<const Strings *>> m_rowsOf;
    std::map<std::pair<std::size_t, std::string>, std::string> m_parents; ///< By height and key.
    std::map<std::string, std::string> m_spellings;
    Keys m_used;
    std::set<std::string> m_respelt;
};

/// A line for each innermost folder, from it upwards.
void listFolders(const Path &folder, const Strings &above, std::set<Strings> &lines)
{
    bool innermost = true;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder)) {
        Strings line{entry.path().filename().string()};
        if (!entry.is_directory() || line.front().starts_with('.') || line.front() == "__MACOSX")
            continue;
        innermost = false;
        line.append_range(above);
        if (entry.is_symlink())
            lines.insert(std::move(line));
        else
            listFolders(entry.path(), line, lines);
    }
    if (innermost)
        lines.insert(above);
}

} // namespace

std::string readHierarchyTable(const Path &path)
{
    std::string table;
    try {
        if (fs::is_directory(path)) {
            std::set<Strings> lines;
            listFolders(path, {}, lines);
            for (const Strings &line : lines)
                table += line.size() > 1 ? csvLine(line) : "";
        } else {
            const FileWatch watch(path);
            const TextFile file(path);
            if (file.text().size() > mostTableBytes)
                throw InputError("it is past the limit of {}", formatBytes(mostTableBytes));
            for (const TextLine &line : file.lines()) {
                if (line.text.contains('\0') || recoded(line.text, "UTF-8") != line.text)
                    throw InputError("line {} is not UTF-8 text; save it as CSV UTF-8",
                                     line.number);
                table.append(line.text).push_back('\n');
            }
            watch.requireUnchanged();
        }
    } catch (const std::exception &error) {
        const std::string message = messageOf(error);
        throw InputError("{}{}", message.contains(path.string()) ? "" : path.string() + ": ",
                         message);
    }
    if (table.empty())
        throw InputError("{} holds no table and no nested folders", path.string());
    return table;
}

Hierarchy parseHierarchy(std::string_view table, const Strings &classes)
{
    const auto keys = classes | std::views::transform(keyOf) | std::ranges::to<Keys>();
    return Resolver(classRows(table, keys), classes).resolve();
}

} // namespace shiftlab
