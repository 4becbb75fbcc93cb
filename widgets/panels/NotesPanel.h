#pragma once

#include <QPlainTextEdit>

namespace shiftlab {

class Document;

/// The session's notes.
class NotesPanel : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit NotesPanel(Document &document, QWidget *parent = nullptr);
};

} // namespace shiftlab
