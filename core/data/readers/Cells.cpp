#include "core/data/readers/Cells.h"

#include "core/base/Choice.h"

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>

namespace shiftlab {
namespace {

void replaceAll(std::string &text, std::string_view from, std::string_view to)
{
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// Removes thousands separators, as in 1,234,567, if they group the digits in threes.
void removeGrouping(std::string &number, char decimal)
{
    const std::size_t first = number.find_first_not_of("+-");
    const std::size_t end = std::min(number.find(decimal), number.size());
    const std::size_t mark = number.find_first_of(decimal == '.' ? ", '" : ". '");
    if (mark >= end || mark == first || mark > first + 3 || number[first] == '0')
        return;
    std::string digits = number.substr(0, mark);
    for (const std::string_view group :
         split(std::string_view(number).substr(mark + 1, end - mark - 1), number[mark])) {
        if (group.size() != 3)
            return;
        digits += group;
    }
    number.replace(0, end, digits);
}

} // namespace

CellReader::CellReader(std::string_view line, const Dialect &dialect) : m_dialect(dialect)
{
    line = dialect.separator == ' ' ? trimmed(line) : line;
    m_next = std::to_address(line.begin());
    m_end = m_next + line.size();
}

void CellReader::passSeparator(const char *position)
{
    m_atEnd = position == m_end;
    m_next = m_atEnd ? m_end : position + 1;
    while (m_next != m_end && (*m_next == ' ' || (*m_next == '\t' && m_dialect.separator != '\t')))
        ++m_next;
}

/// Takes a quoted cell that needs no rewriting: printable ASCII, with nothing escaped.
std::optional<std::string_view> CellReader::plainQuotedCell()
{
    const char *const first = m_next + 1;
    const char *const close = std::find_if(
        first, m_end, [](signed char c) { return c < ' ' || c == '"' || c == '\'' || c == '\\'; });
    if (close == m_end || *close != *m_next
        || (close + 1 != m_end && close[1] != m_dialect.separator))
        return std::nullopt;
    passSeparator(close + 1);
    return std::string_view(first, close);
}

std::string CellReader::quotedPart()
{
    const char quote = *m_next++;
    std::string cell;
    while (m_next != m_end) {
        const char c = *m_next++;
        const bool escapes = c == quote || (c == '\\' && m_dialect.arffQuotes);
        if (escapes && m_next != m_end && (c != quote || *m_next == quote))
            cell += *m_next++;
        else if (c == quote)
            break;
        else if (c != '\r')
            cell += c;
    }
    return cell;
}

bool CellReader::atQuote() const
{
    return m_next != m_end && (*m_next == '"' || (*m_next == '\'' && m_dialect.arffQuotes));
}

std::string_view CellReader::text()
{
    const auto withoutBlanks = [](std::string_view cell) {
        return cell.empty() || (cell.front() > ' ' && cell.back() > ' ') ? cell : trimmed(cell);
    };
    const bool quoted = atQuote();
    if (const auto plain = quoted ? plainQuotedCell() : std::nullopt)
        return withoutBlanks(*plain);
    if (quoted)
        m_rewritten = quotedPart();
    const char *stop = m_next;
    bool ascii = true;
    for (; stop != m_end && *stop != m_dialect.separator
           && !(m_dialect.separator == ' ' && *stop == '\t');
         ++stop)
        ascii &= (*stop & 0x80) == 0;
    std::string_view cell(m_next, stop);
    passSeparator(stop);
    if (quoted || !ascii) {
        quoted ? m_rewritten.append(cell) : m_rewritten.assign(cell);
        replaceAll(m_rewritten, "\u00a0", " ");
        cell = m_rewritten;
    }
    return withoutBlanks(cell);
}

// fast_float parses the numbers. A SIMD parser for short decimals would halve the time of reading,
// but that is at most a sixth of a run's.
[[gnu::flatten]] std::size_t CellReader::plainNumbers(std::span<double> values)
{
    using Format = fast_float::chars_format;
    // Outside quotes, a comma that separates cells cannot also be the decimal mark.
    const char mark = m_dialect.decimal == m_dialect.separator ? '\n' : m_dialect.decimal;
    const fast_float::parse_options options(Format::general | Format::no_infnan, mark);
    // Local copies stay in registers, which matters in this innermost loop.
    const char *next = m_next;
    const char *const end = m_end;
    const char separator = m_dialect.separator;
    const char *cellEnd = nullptr;
    std::size_t count = 0;
    for (; count < values.size(); ++count) {
        // A sign is as good as random, so it is taken off without a branch.
        const bool minus = next != end && *next == '-';
        const char *digits = next + (minus ? 1 : 0);
        double magnitude = 0;
        const auto [stop, error] = fast_float::from_chars_advanced(digits, end, magnitude, options);
        if (error != std::errc() || (stop != end && *stop != separator) || *digits == '-')
            break;
        values[count] = std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude)
                                              | std::uint64_t(minus) << 63);
        cellEnd = stop;
        next = stop == end ? end : stop + 1;
    }
    if (cellEnd)
        passSeparator(cellEnd);
    return count;
}

Strings cellsOf(std::string_view line, const Dialect &dialect)
{
    Strings cells;
    for (CellReader reader(line, dialect); !reader.atEnd();)
        cells.emplace_back(reader.text());
    return cells;
}

bool isMissingCell(std::string_view cell)
{
    constexpr auto marks = names("", "?", "-", ".", "na", "n/a", "nan", "null", "none", "<na>",
                                 "#n/a", "#div/0!", "#value!", "#num!", "#ref!");
    return cell.size() < 8 && std::ranges::contains(marks, lowerCase(cell));
}

std::optional<double> numberInCell(std::string_view cell, char decimal)
{
    if (const auto plain = decimal == '.' ? parseReal(cell) : std::nullopt)
        return plain;
    std::string number = lowerCase(cell);
    if (number == "true" || number == "false")
        return number == "true" ? 1 : 0;
    replaceAll(number, "\u2212", "-");
    replaceAll(number, "\u202f", " ");
    replaceAll(number, "\u2019", "'");
    removeGrouping(number, decimal);
    if (decimal == ',' && number.contains('.'))
        return std::nullopt;
    std::ranges::replace(number, decimal, '.');
    return parseReal(number);
}

std::optional<double> numberOrGap(const std::string &cell, char decimal)
{
    if (const auto number = numberInCell(cell, decimal))
        return number;
    return isMissingCell(unguarded(cell)) ? std::optional(std::nan("")) : std::nullopt;
}

std::optional<Amount> amountInCell(std::string_view cell, char decimal)
{
    constexpr auto signs = names("$", "€", "£", "¥", "%");
    const bool negative = cell.starts_with('-') || (cell.starts_with('(') && cell.ends_with(')'));
    if (negative)
        cell = cell.substr(1, cell.size() - (cell.starts_with('(') ? 2 : 1));
    std::string_view unit;
    for (const std::string_view sign : signs) {
        if (unit.empty() && (cell.starts_with(sign) || cell.ends_with(sign))) {
            unit = sign;
            cell = cell.substr(cell.starts_with(sign) ? sign.size() : 0, cell.size() - sign.size());
        }
    }
    // Any other unit stands after a space, so that codes such as 3a stay text.
    if (const auto space = cell.rfind(' ');
        unit.empty() && space != std::string_view::npos
        && cell.find_first_of("0123456789", space) == std::string_view::npos) {
        unit = cell.substr(space + 1);
        cell = cell.substr(0, space);
    }
    const auto number = numberInCell(trimmed(cell), decimal);
    if (!number || cell.find_first_of("0123456789") == std::string_view::npos)
        return std::nullopt;
    return Amount{(negative ? -*number : *number) / (unit == "%" ? 100 : 1), std::string(unit)};
}

bool marksNoClass(std::string_view cell)
{
    constexpr auto marks = names("?", "NA", "N/A", "#N/A", "<NA>", "NULL");
    return cell.size() < 5 && std::ranges::contains(marks, cell);
}

std::string guarded(std::string_view cell)
{
    return (marksNoClass(cell) ? "'" : "") + std::string(cell);
}

std::string unguarded(std::string cell)
{
    const bool isGuarded =
        cell.starts_with('\'')
        && (cell.find_first_of("=+-@") == 1 || marksNoClass(std::string_view(cell).substr(1)));
    return isGuarded ? cell.substr(1) : std::move(cell);
}

std::string classInCell(const std::string &cell, char decimal)
{
    if (marksNoClass(cell))
        return {};
    if (const auto number = cell.contains(',') ? numberInCell(cell, decimal) : std::nullopt)
        return formatReal(*number);
    return unguarded(cell);
}

} // namespace shiftlab
