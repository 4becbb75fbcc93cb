#include "core/report/VerdictHtml.h"

#include "core/report/VerdictTables.h"
#include "core/report/VerdictText.h"

#include <ranges>

namespace shiftlab {

namespace {

std::string paragraph(const std::string &text)
{
    return fmt::format("<p>{}</p>\n", htmlEscaped(text));
}

std::string section(const CellRows &table)
{
    return table.size() < 2 ? "" : fmt::format("<section>{}</section>\n", htmlOf(table));
}

/// The source's share of each bin in blue, beside the target's in orange.
std::string histogram(const ColumnChange &change)
{
    constexpr double width = 260;
    constexpr double height = 70;
    const double tallest =
        std::max(std::ranges::max(change.source), std::ranges::max(change.target));
    const double pitch = width / double(change.bins.size());
    std::string marks;
    for (const auto [i, bin] : std::views::enumerate(change.bins)) {
        for (const auto &[share, offset, colour] :
             {std::tuple{change.source[i], 0.1, "var(--source)"},
              {change.target[i], 0.5, "var(--target)"}}) {
            marks += fmt::format(
                R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}: {:.0f} %</title></rect>)",
                (double(i) + offset) * pitch, 20 + height * (1 - share / tallest), 0.4 * pitch,
                height * share / tallest, colour, htmlEscaped(bin), 100 * share);
        }
    }
    return fmt::format(
        R"(<svg width="{0}" height="110"><text y="12">{1}</text>{2}<text y="104">{3}</text><text x="{0}" y="104" text-anchor="end">{4}</text></svg>)",
        width, htmlEscaped(change.name), marks, htmlEscaped(change.bins.front()),
        htmlEscaped(change.bins.back()));
}

} // namespace

std::string verdictHtml(const Verdict &verdict, const Workspace &workspace, bool isScored)
{
    const SampleNames nameOf = sampleNamesIn(workspace);
    std::string histograms;
    for (const ColumnChange &change : verdict.shift.value_or(Shift()).changes)
        histograms += histogram(change);
    if (!histograms.empty())
        histograms += paragraph("The source is blue, and the target orange.");
    return fmt::format("<h2>Verdict on {}</h2>\n{}<p><strong>{}</strong> {}</p>\n",
                       htmlEscaped(verdict.task),
                       isScored ? paragraph("This is what could be said if the target had no "
                                            "labels. The scores above are the measured ones.")
                                : "",
                       htmlEscaped(headlineOf(verdict)), htmlEscaped(basisOf(verdict)))
           + paragraph(fmt::format("Next: {}. {}", actionOf(verdict.next), adviceOf(verdict.next)))
           + section(estimatesTable(verdict))
           + fmt::format("<h3>{}</h3>\n", htmlEscaped(shiftTitleOf(verdict)))
           + paragraph(shiftTextOf(verdict)) + section(changesTable(verdict)) + histograms
           + section(typicalTable(verdict, nameOf)) + "<h3>Classes</h3>\n"
           + paragraph(balanceTextOf(verdict)) + section(balanceTable(verdict))
           + paragraph(unfamiliarTextOf(verdict)) + section(unfamiliarTable(verdict, nameOf));
}

} // namespace shiftlab
