#include "widgets/panels/RunNotes.h"

#include "core/analysis/Summary.h"
#include "core/run/Registry.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {

RunNotes::RunNotes()
{
    setObjectName("run-notes");
    setAccessibleName(tr("Notes on the runs"));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    setPlaceholderText(tr("Select a run to see its settings."));
}

void RunNotes::display(const std::vector<SharedRun> &runs)
{
    constexpr std::size_t mostRemarks = 60;
    clear();
    const std::vector<Remark> remarks = remarksOn(runs);
    if (runs.size() == 1) {
        const RunResult &run = *runs.front();
        QStringList lines;
        for (const Remark &remark : remarks)
            lines << capitalised(qs(remark.text));
        addEntry(tr("Run %1: %2").arg(run.id).arg(qs(describe(run))),
                 lines.isEmpty() ? tr("no notes") : lines.join(QChar::LineSeparator));
        const std::string chosen = formatParameters(run.spec.method.parameters);
        addEntry(tr("Settings"),
                 qs(fmt::format("seed {}{}{}", run.spec.seed, chosen.empty() ? "" : "; ", chosen)));
        return;
    }
    for (const auto &[method, text, ids] : remarks | std::views::take(mostRemarks))
        addEntry(qs(fmt::format("{}, {} {}", method, ids.size() == 1 ? "run" : "runs",
                                abridged(ids, 3))),
                 qs(text));
    if (remarks.size() > mostRemarks)
        addEntry(tr("%1 more").arg(remarks.size() - mostRemarks),
                 tr("select runs to see their notes"));
}

void RunNotes::addEntry(const QString &heading, const QString &text)
{
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    QTextBlockFormat spaced;
    spaced.setTopMargin(8);
    if (!document()->isEmpty())
        cursor.insertBlock(spaced);
    QTextCharFormat medium;
    medium.setFontWeight(QFont::Medium);
    cursor.insertText(heading, medium);
    cursor.insertText(QChar::LineSeparator + capitalised(text), {});
    moveCursor(QTextCursor::Start);
}

} // namespace shiftlab
