#include "widgets/panels/NotesPanel.h"

#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {

NotesPanel::NotesPanel(Document &document, QWidget *parent) : QPlainTextEdit(parent)
{
    setFrameShape(QFrame::NoFrame);
    setTabChangesFocus(true);
    setAccessibleName(tr("Notes"));
    setPlaceholderText(tr("What you tried and what you found. Notes are saved with the session, "
                          "and head its report."));
    this->document()->setDocumentMargin(12);
    connect(this, &QPlainTextEdit::textChanged, &document,
            [this, &document] { document.setNotes(toPlainText().toStdString()); });
    connect(&document, &Document::replaced, this, [this, &document] {
        const QSignalBlocker quiet(this);
        setPlainText(qs(document.session().notes));
    });
}

} // namespace shiftlab
