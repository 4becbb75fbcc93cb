#pragma once

#include "core/session/AddedRun.h"
#include "widgets/jobs/Job.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;

namespace shiftlab {

class Document;
class ProblemLabel;

/// Reads another program's predictions as a run.
class AddRunDialog : public QDialog
{
    Q_OBJECT

public:
    AddRunDialog(const Document &document, QWidget *parent);

    /// Reads the files. If they do not fit, the dialog stays and shows why.
    void accept() override;

Q_SIGNALS:
    /// The run has no id yet.
    void runRead(const shiftlab::RunResult &run);

private:
    QLineEdit *addFileField(QFormLayout &form, const QString &label, const char *name);
    void listSplits();

    const Document &m_document;
    std::vector<Task> m_tasks;
    std::vector<RunSpec> m_splits; ///< Of the session's runs on the chosen task.
    QLineEdit *m_name;
    QComboBox *m_task;
    QComboBox *m_split;
    QLineEdit *m_predictions = nullptr;
    QLineEdit *m_embeddings = nullptr;
    ProblemLabel *m_problem;
    Job m_job;
};

} // namespace shiftlab
