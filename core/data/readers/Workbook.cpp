#include "core/data/readers/Workbook.h"

#include "core/base/Choice.h"
#include "core/base/Memory.h"
#include "core/base/Zip.h"
#include "core/data/Dates.h"
#include "core/data/NameIndex.h"

#include <pugixml.hpp>

#include <cmath>
#include <map>

namespace shiftlab {
namespace {

using Node = pugi::xml_node;

// The limits of the format.
constexpr std::size_t mostRows = 1 << 20;
constexpr std::size_t mostColumns = 1 << 14;

/// Some programs give every name a namespace prefix, as in x:row.
bool isNamed(const auto &part, std::string_view name)
{
    const std::string_view full = part.name();
    return full.substr(full.find(':') + 1) == name;
}

Node child(const Node &node, std::string_view name)
{
    return node.find_child([&](const Node &each) { return isNamed(each, name); });
}

/// The text of a string item, which is one piece or several runs with their own fonts.
std::string textOf(const Node &item)
{
    std::string text = child(item, "t").child_value();
    for (const Node &run : item.children())
        text += isNamed(run, "r") ? child(run, "t").child_value() : "";
    return text;
}

/// Whether a custom number format shows a day. Quoted text and [colours] are not part of it.
bool showsDay(std::string_view format)
{
    for (std::size_t at = 0; at < format.size(); ++at) {
        const char letter = format[at];
        if (letter == '"' || letter == '[')
            at = std::min(format.find(letter == '"' ? '"' : ']', at + 1), format.size());
        else if (letter == '\\' || letter == '_' || letter == '*')
            ++at;
        else if (std::string_view("dDyY").contains(letter))
            return true;
    }
    return false;
}

/// The column of a reference such as AB12, from 0.
std::size_t columnIn(std::string_view reference)
{
    std::size_t column = 0;
    for (const char letter :
         reference.substr(0, std::min(reference.find_first_of("0123456789"), 4UZ)))
        column = 26 * column + std::size_t(letter - 'A' + 1);
    return column - 1;
}

std::string csvCell(const std::string &text)
{
    if (text.find_first_of(",\"\r\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char c : text)
        quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

struct Sheet
{
    std::string name;
    std::string entry; ///< Its document in the archive.
    bool hidden = false;
};

struct SheetText
{
    std::string csv;
    std::size_t width = 0;
};

class Workbook
{
public:
    explicit Workbook(const Path &path) : m_archive(path), m_entries(m_archive.entries())
    {
        if (!std::ranges::contains(m_entries, "xl/workbook.xml"))
            throw InputError("it is not an xlsx workbook");
        const pugi::xml_document book = document("xl/workbook.xml");
        const pugi::xml_document links = document("xl/_rels/workbook.xml.rels");
        m_from1904 = child(book.document_element(), "workbookPr").attribute("date1904").as_bool();
        for (const Node &sheet : child(book.document_element(), "sheets").children()) {
            const auto id =
                sheet.find_attribute([](const auto &each) { return isNamed(each, "id"); });
            const std::string target = links.document_element()
                                           .find_child_by_attribute("Id", id.value())
                                           .attribute("Target")
                                           .value();
            m_sheets.emplace_back(sheet.attribute("name").value(),
                                  target.starts_with('/') ? target.substr(1) : "xl/" + target,
                                  lowerCase(sheet.attribute("state").value()).ends_with("hidden"));
        }
    }

    const std::vector<Sheet> &sheets() const { return m_sheets; }

    /// Needed before csvOf().
    void readStringsAndStyles()
    {
        const pugi::xml_document strings = document("xl/sharedStrings.xml");
        for (const Node &item : strings.document_element().children()) {
            if (isNamed(item, "si"))
                m_strings.push_back(textOf(item));
        }
        const pugi::xml_document styles = document("xl/styles.xml");
        for (const Node &style : child(styles.document_element(), "cellXfs").children()) {
            if (!isNamed(style, "xf"))
                continue;
            const pugi::xml_attribute id = style.attribute("numFmtId");
            const Node custom = child(styles.document_element(), "numFmts")
                                    .find_child_by_attribute("numFmtId", id.value());
            const bool builtInDate = (id.as_int() >= 14 && id.as_int() <= 17) || id.as_int() == 22;
            m_dateStyles.push_back(custom ? showsDay(custom.attribute("formatCode").value())
                                          : builtInDate);
        }
    }

    SheetText csvOf(const Sheet &sheet)
    {
        const pugi::xml_document content = document(sheet.entry);
        std::map<std::size_t, std::pair<std::string, std::size_t>> lines; // The text and its cells.
        std::size_t width = 0;
        std::size_t number = 0;
        double bytes = 0;
        for (const Node &row : child(content.document_element(), "sheetData").children()) {
            if (!isNamed(row, "row"))
                continue;
            number = row.attribute("r").as_ullong(number + 1);
            if (number > mostRows)
                throw InputError("the sheet {} is damaged", sheet.name);
            if (auto line = lineOf(row); line.second > 0) {
                width = std::max(width, line.second);
                bytes += double(line.first.size() + width);
                lines[number] = std::move(line);
            }
            if (lines.size() % 1024 == 0)
                requireMemory(8 * bytes, "the sheet");
        }
        requireMemory(8 * double(lines.size()) * double(width), "the sheet");
        std::string csv;
        for (std::size_t next = 1; const auto &[place, line] : lines) {
            csv.append(place - std::min(next, place), '\n')
                .append(line.first)
                .append(width - line.second, ',') += '\n';
            next = place + 1;
        }
        return {std::move(csv), width};
    }

private:
    /// A part that the archive lacks is an empty document.
    pugi::xml_document document(const std::string &entry)
    {
        pugi::xml_document parsed;
        if (!std::ranges::contains(m_entries, entry))
            return parsed;
        const std::string bytes = m_archive.read(entry);
        requireMemory(8 * double(bytes.size()), "the workbook");
        if (!parsed.load_buffer(bytes.data(), bytes.size(),
                                pugi::parse_default | pugi::parse_ws_pcdata_single))
            throw InputError("its part {} is damaged", entry);
        return parsed;
    }

    /// The row as far as its last filled cell, and the number of cells up to there.
    std::pair<std::string, std::size_t> lineOf(const Node &row) const
    {
        std::string line;
        std::size_t cells = 0;
        std::size_t next = 0;
        for (const Node &cell : row.children()) {
            if (!isNamed(cell, "c"))
                continue;
            const std::size_t column =
                cell.attribute("r") ? columnIn(cell.attribute("r").value()) : next;
            if (column < next || column >= mostColumns)
                throw InputError("the cell {} is out of place", cell.attribute("r").value());
            next = column + 1;
            if (const std::string text = valueOf(cell); !text.empty()) {
                line.append(column + 1 - std::max(cells, 1UZ), ',') += csvCell(text);
                cells = column + 1;
            }
        }
        return {line, cells};
    }

    std::string valueOf(const Node &cell) const
    {
        const std::string_view type = cell.attribute("t").value();
        const std::string value = child(cell, "v").child_value();
        if (type == "inlineStr")
            return textOf(child(cell, "is"));
        if (value.empty() && type != "str" && child(cell, "f")) {
            throw InputError("the cell {} has a formula with no saved result; open the workbook in "
                             "a spreadsheet program, and save it",
                             cell.attribute("r").value());
        }
        if (value.empty() || type == "e")
            return type == "e" ? "#N/A" : "";
        if (type == "b")
            return value == "0" ? "FALSE" : "TRUE";
        if (type == "s") {
            const std::size_t index = child(cell, "v").text().as_ullong();
            if (index >= m_strings.size())
                throw InputError("the text of the cell {} is missing", cell.attribute("r").value());
            return m_strings[index];
        }
        const auto number = type == "str" || type == "d" ? std::nullopt : parseReal(value);
        const std::size_t style = cell.attribute("s").as_ullong();
        if (number && style < m_dateStyles.size() && m_dateStyles[style]) {
            // Spreadsheets count days from the end of 1899, or from 1904.
            return formatDate(*number - (m_from1904 ? 24'107 : 25'569), "");
        }
        return number ? formatReal(*number) : value;
    }

    ZipReader m_archive;
    Strings m_entries;
    std::vector<Sheet> m_sheets;
    bool m_from1904 = false;
    Strings m_strings;
    std::vector<bool> m_dateStyles;
};

} // namespace

bool isWorkbook(const Path &path)
{
    return std::ranges::contains(names(".xlsx", ".xlsm"), lowerCase(path.extension().string()));
}

Strings sheetNames(const Path &path)
{
    const Workbook book(path);
    Strings visible;
    for (const Sheet &sheet : book.sheets()) {
        if (!sheet.hidden)
            visible.push_back(sheet.name);
    }
    return visible;
}

std::string sheetAsCsv(const Path &path, const std::string &sheet)
{
    Workbook book(path);
    book.readStringsAndStyles();
    Strings all;
    for (const Sheet &each : book.sheets())
        all.push_back(each.name);
    if (const auto found = NameIndex(all).find(sheet))
        return book.csvOf(book.sheets()[*found]).csv;
    if (const double number = parseReal(sheet).value_or(0);
        number >= 1 && number <= double(all.size()))
        return book.csvOf(book.sheets()[std::size_t(number) - 1]).csv;
    if (!sheet.empty())
        throw InputError("there is no sheet '{}'; it has {}", sheet, abridged(all));

    // A sheet with a single column is taken for notes, if another has more.
    Strings tables;
    std::string chosen;
    for (const Sheet &each : book.sheets()) {
        auto [csv, width] = each.hidden ? SheetText() : book.csvOf(each);
        if (width > 1)
            tables.push_back(each.name);
        if (width > 1 || (tables.empty() && chosen.empty()))
            chosen = std::move(csv);
    }
    if (tables.size() > 1) {
        throw InputError("it has the sheets {}; choose one, as in FILE:sheet={}", abridged(tables),
                         tables.front());
    }
    return chosen;
}

} // namespace shiftlab
