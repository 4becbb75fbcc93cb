#include "widgets/panels/import/ImportDialog.h"

#include "core/data/ColumnChoices.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/panels/import/ColumnEditor.h"
#include "widgets/panels/import/PreviewPane.h"
#include "widgets/panels/import/ReadingForm.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace shiftlab {

ImportDialog::ImportDialog(std::vector<DatasetOrigin> origins, QWidget *parent,
                           std::vector<SharedDataset> loaded)
    : QDialog(parent),
      m_origins(std::move(origins)),
      m_loaded(std::move(loaded)),
      m_previews(m_origins.size()),
      m_files(new QListWidget),
      m_form(new ReadingForm),
      m_pane(new PreviewPane)
{
    setWindowTitle(tr("Import data"));
    m_files->setObjectName("files");
    for (const DatasetOrigin &origin : m_origins)
        m_files->addItem(qs(origin.path));
    m_files->setTextElideMode(Qt::ElideLeft);
    m_files->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_files->setFixedHeight(std::min(m_files->count(), 4) * m_files->sizeHintForRow(0)
                            + 2 * m_files->frameWidth());
    m_files->setCurrentRow(0);

    auto *options = new QScrollArea;
    options->setWidget(m_form);
    options->setWidgetResizable(true);
    options->setFrameShape(QFrame::NoFrame);
    options->setFixedWidth(m_form->sizeHint().width() + 24);
    auto *progress = new ProgressRow;
    progress->follow(m_job);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    m_import->setObjectName("import");
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    auto *footer = new QHBoxLayout;
    footer->addWidget(progress, 1);
    footer->addWidget(buttons);

    auto *layout = new QGridLayout(this);
    layout->setSpacing(10);
    layout->addWidget(m_files, 0, 0, 1, 2);
    layout->addWidget(options, 1, 0);
    layout->addWidget(m_pane, 1, 1);
    layout->addLayout(footer, 2, 0, 1, 2);
    layout->setRowStretch(1, 1);
    m_import->setDefault(true);
    resize(1100, 640);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(200);
    connect(&m_typingPause, &QTimer::timeout, this, &ImportDialog::readNext);
    connect(m_files, &QListWidget::currentRowChanged, this, &ImportDialog::showCurrent);
    connect(m_form, &ReadingForm::edited, this, &ImportDialog::takeEdit);
    connect(m_pane->columnEditor(), &ColumnEditor::roleChosen, this,
            [this](int column, FieldRole role) {
                takeOptions(withRole(m_form->values(), m_pane->columns(), column, role));
            });
    connect(m_pane->columnEditor(), &ColumnEditor::typeChosen, this,
            [this](int column, ColumnType type) {
                takeOptions(withType(m_form->values(), m_pane->columns(), column, type));
            });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(progress, &ProgressRow::cancelRequested, this, &QDialog::reject);
    showCurrent();
    readNext();
}

void ImportDialog::showCurrent()
{
    const int current = m_files->currentRow();
    const Preview preview = m_previews[current].value_or(Preview());
    m_form->setValues(m_origins[current].options);
    m_form->adaptTo(preview);
    m_pane->display({}); // Forgets the other file's columns.
    m_pane->display(preview);
}

void ImportDialog::takeOptions(const Parameters &options)
{
    m_form->setValues(options);
    takeEdit();
}

std::vector<SharedDataset> ImportDialog::guidesFor(int file) const
{
    std::vector<SharedDataset> guides = m_loaded;
    for (int i = 0; i < m_files->count(); ++i) {
        if (i != file && m_previews[i] && !m_previews[i]->columns.empty())
            guides.push_back(std::make_shared<const Dataset>(m_previews[i]->domains.front().head));
    }
    return guides;
}

void ImportDialog::takeEdit()
{
    m_job.abandon();
    m_origins[m_files->currentRow()].options = m_form->values();
    m_previews[m_files->currentRow()].reset();
    m_readTogether = false;
    m_typingPause.start();
    refresh();
}

void ImportDialog::readNext()
{
    // A table that was refused, or whose labels are a guess, may be settled by one that came later.
    if (std::ranges::all_of(m_previews, [](const auto &read) { return read.has_value(); })
        && !std::exchange(m_readTogether, true)) {
        for (int i = 0; i < m_files->count(); ++i) {
            if (mayBeSettledBy(*m_previews[i], guidesFor(i)))
                m_previews[i].reset();
        }
    }
    refresh();
    const int unread = int(std::ranges::find_if(m_previews, [](const auto &read) { return !read; })
                           - m_previews.begin());
    if (unread == m_files->count())
        return;
    const auto take = [this, unread](const Preview &preview) {
        m_previews[unread] = preview;
        if (unread == m_files->currentRow()) {
            m_form->adaptTo(preview);
            m_pane->display(preview);
        }
        readNext();
    };
    m_job.start([origin = m_origins[unread], guides = guidesFor(unread)](
                    JobContext &context) { return previewOf(origin, context, guides); },
                take);
}

void ImportDialog::refresh()
{
    bool allRead = true;
    for (int i = 0; i < m_files->count(); ++i) {
        const bool failed = m_previews[i] && !m_previews[i]->problem.empty();
        m_files->item(i)->setText(qs(m_origins[i].path) + (failed ? tr("  (cannot be read)") : ""));
        m_files->item(i)->setData(Qt::ForegroundRole,
                                  failed ? QVariant(errorColour()) : QVariant());
        allRead = allRead && m_previews[i] && !failed;
    }
    m_import->setEnabled(allRead);
}

} // namespace shiftlab
