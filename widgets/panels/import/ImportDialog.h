#pragma once

#include "core/data/Preview.h"
#include "widgets/jobs/Job.h"

#include <QDialog>
#include <QTimer>

class QListWidget;

namespace shiftlab {

class PreviewPane;
class ReadingForm;

/// Shows how files and folders would be read, and lets the user correct it. It can be accepted
/// once all of them read.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ImportDialog(std::vector<DatasetOrigin> origins, QWidget *parent = nullptr);

    /// With the user's options.
    const std::vector<DatasetOrigin> &origins() const { return m_origins; }

private:
    void showCurrent();
    void takeEdit();
    void readNext();
    void refresh();

    std::vector<DatasetOrigin> m_origins;
    std::vector<std::optional<Preview>> m_previews; ///< Absent until read with its present options.
    QListWidget *m_files;
    ReadingForm *m_form;
    PreviewPane *m_pane;
    QPushButton *m_import = nullptr;
    QTimer m_typingPause;
    Job m_job;
};

} // namespace shiftlab
