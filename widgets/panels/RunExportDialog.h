#pragma once

#include "core/session/Session.h"

#include <QDialog>

class QButtonGroup;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace shiftlab {

/// Asks what to export of a run, and says what the file will hold and how to use it.
class RunExportDialog : public QDialog
{
    Q_OBJECT

public:
    RunExportDialog(SharedRun run, Session session, QWidget *parent);

    /// Asks where to write.
    void accept() override;

Q_SIGNALS:
    void runFileChosen(const shiftlab::Path &file);
    void predictionsFileChosen(const shiftlab::Path &file);

private:
    enum Content { ModelFile, FeatureFile, PredictionFile };

    void describeChoice();

    SharedRun m_run;
    Session m_session;
    QButtonGroup *m_content;
    QLabel *m_notice;
    QPlainTextEdit *m_python;
};

} // namespace shiftlab
