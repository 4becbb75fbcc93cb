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
    /// Tables are shown as they will be read beside the datasets that are `loaded` already.
    explicit ImportDialog(std::vector<DatasetOrigin> origins, QWidget *parent = nullptr,
                          std::vector<SharedDataset> loaded = {});

    /// With the user's options.
    const std::vector<DatasetOrigin> &origins() const { return m_origins; }

private:
    void showCurrent();
    void takeEdit();
    void takeOptions(const Parameters &options);
    std::vector<SharedDataset> guidesFor(int file) const;
    void readNext();
    void refresh();

    std::vector<DatasetOrigin> m_origins;
    std::vector<SharedDataset> m_loaded;
    bool m_readTogether = false; ///< Whether each file was read in the light of the later ones too.
    std::vector<std::optional<Preview>> m_previews; ///< Absent until read with its present options.
    QListWidget *m_files;
    ReadingForm *m_form;
    PreviewPane *m_pane;
    QPushButton *m_import = nullptr;
    QTimer m_typingPause;
    Job m_job;
};

} // namespace shiftlab
