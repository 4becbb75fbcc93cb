// Finds a text file's lines, on several threads.
#include "core/base/Error.h"
#include "core/base/TextFile.h"
#include "core/base/Threads.h"

#include <cstring>
#include <utility>

namespace shiftlab {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t pieceSize = 1 << 20;

/// Whether a quoted cell is still open at the end of `line`, given whether one was at its start. A
/// quote within an unquoted cell, as in 5" disk, is an ordinary character.
bool endsInQuotes(std::string_view line, bool inQuotes)
{
    const auto startsCell = [&](std::size_t at) {
        const auto before = line.substr(0, at).find_last_not_of(' ');
        return before == npos || std::string_view(",;\t|").contains(line[before]);
    };
    // Most lines are decided by their last quote alone, which can open nothing.
    const auto *last = static_cast<const char *>(memrchr(line.data(), '"', line.size()));
    if (!last)
        return inQuotes;
    if (!startsCell(last - line.data()) && last[-1] != '"')
        return false;
    std::size_t afterClosing = npos; // A quote here makes "", an escaped quote.
    for (auto at = line.find('"'); at != npos; at = line.find('"', at + 1)) {
        if (inQuotes)
            afterClosing = at + 1;
        inQuotes = !inQuotes && (at == afterClosing || startsCell(at));
    }
    return inQuotes;
}

/// A part of the text that one thread scans. Its lines are numbered from its own first line.
struct Piece
{
    std::size_t start = 0;
    std::size_t end = 0; ///< The end of its last line, which quoted line breaks may extend.
    TextLines lines;
    std::uint32_t breaks = 0;
    bool unclosed = false; ///< Whether its last line opens a quote that the file never closes.
};

struct Scanner
{
    std::string_view text;
    char lineBreak;
    bool table;

    /// The position after the next line break from `at`, whether or not that is within quotes.
    std::size_t nextStart(std::size_t at) const
    {
        return std::min(text.find(lineBreak, at), text.size() - 1) + 1;
    }

    bool isBlank(std::string_view line) const
    {
        const auto blank = [&](char c) {
            return c == ' ' || c == '\t' || c == '\r' || c == '\n'
                   || (table && (c == ',' || c == ';' || c == '|' || c == '"'));
        };
        return std::ranges::all_of(line, blank);
    }

    void scan(Piece &piece) const
    {
        const bool quotes =
            table && text.substr(piece.start, piece.end - piece.start).contains('"');
        piece.lines.clear();
        piece.breaks = 0;
        piece.unclosed = false;
        std::size_t next = piece.start;
        for (std::size_t start = next; start < piece.end; start = next) {
            std::uint32_t breaks = 0;
            do {
                const std::size_t from = std::exchange(next, nextStart(next));
                piece.unclosed =
                    quotes && endsInQuotes(text.substr(from, next - from), piece.unclosed);
                ++breaks;
            } while (piece.unclosed && next < text.size());
            if (piece.unclosed)
                return;

            std::string_view line = text.substr(start, next - start);
            while (line.ends_with(lineBreak) || line.ends_with('\r') || line.ends_with('\x1a'))
                line.remove_suffix(1);
            if (!isBlank(line))
                piece.lines.push_back({line, piece.breaks + 1, line.front()});
            piece.breaks += breaks;
        }
        piece.end = next;
    }
};

char lineBreakOf(std::string_view text)
{
    const std::string_view head = text.substr(0, 16 * pieceSize);
    const auto firstBreak = head.find_first_not_of('\r', head.find_first_of("\r\n"));
    return firstBreak != npos && head[firstBreak] != '\n' ? '\r' : '\n';
}

} // namespace

TextLines TextFile::lines(const std::stop_token &stop) const
{
    return findLines(false, stop, npos);
}

TextLines TextFile::records(const std::stop_token &stop, std::size_t most) const
{
    return findLines(true, stop, most);
}

TextLines TextFile::findLines(bool table, const std::stop_token &stop, std::size_t most) const
{
    const Scanner scanner{m_text, lineBreakOf(m_text), table};
    TextLines lines;
    std::uint32_t breaks = 0;
    std::vector<Piece> pieces(most == npos ? 4 * ThreadBudget::current() : 1);
    for (std::size_t done = 0; done < m_text.size() && lines.size() < most;) {
        Index count = 0;
        for (std::size_t at = done; at < m_text.size() && count < std::ssize(pieces); ++count) {
            pieces[count].start = at;
            pieces[count].end = at = scanner.nextStart(at + pieceSize);
        }
        parallelFor(
            count,
            [&](Index i) {
                scanner.scan(pieces[i]);
                release(m_text.substr(pieces[i].start, pieces[i].end - pieces[i].start));
            },
            stop);
        if (done == 0 && most == npos)
            lines.reserve(pieces[0].lines.size() * (m_text.size() / pieces[0].end + 1) / 8 * 9);
        // Each piece assumed that it starts outside quotes. If the one before it ran past that
        // start, it was wrong, so it and the later pieces are scanned again in the next round.
        for (Index i = 0; i < count && pieces[i].start == done; ++i) {
            for (TextLine &line : pieces[i].lines)
                line.number += breaks;
            lines.append_range(pieces[i].lines);
            breaks += pieces[i].breaks;
            done = pieces[i].end;
            if (pieces[i].unclosed && lines.size() < most)
                throw InputError("line {} opens a quotation that never closes", breaks + 1);
        }
    }
    lines.resize(std::min(lines.size(), most));
    return lines;
}

} // namespace shiftlab
