#include "widgets/panels/AddRunDialog.h"

#include "core/analysis/Verdict.h"
#include "widgets/document/Document.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace shiftlab {

namespace {

/// The set-up's task comes first, then those that have runs, then every other pair.
std::vector<Task> adaptationTasksOf(const Document &document)
{
    std::vector<Task> tasks;
    const auto add = [&](const Task &task) {
        if (&task.kind() == &Adaptation::info() && !task.source().empty() && !task.target().empty()
            && !std::ranges::contains(tasks, withoutLabels(task)))
            tasks.push_back(withoutLabels(task));
    };
    add(document.task());
    for (const SharedRun &run : document.session().runs)
        add(run->spec.task);
    for (const Task &task : allTasks(document.session().datasetNames())) {
        if (const SharedDataset source = document.dataset(task.source());
            source && source->hasLabels())
            add(task);
    }
    return tasks;
}

} // namespace

AddRunDialog::AddRunDialog(const Document &document, QWidget *parent)
    : QDialog(parent),
      m_document(document),
      m_tasks(adaptationTasksOf(document)),
      m_name(new QLineEdit),
      m_task(new QComboBox),
      m_split(new QComboBox),
      m_problem(new ProblemLabel)
{
    setWindowTitle(tr("Add a run from predictions"));
    m_name->setObjectName("name");
    m_name->setPlaceholderText(tr("The method's name in tables and figures"));
    m_task->setObjectName("task");
    for (const Task &task : m_tasks)
        m_task->addItem(qs(task.title()));
    m_split->setObjectName("split");
    m_split->setToolTip(tr("Runs under the same conditions are compared in paired tests."));

    auto *form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Task"), m_task);
    form->addRow(tr("C&onditions"), m_split);
    m_predictions = addFileField(*form, tr("&Predictions"), "predictions");
    form->addRow(QString(), hintLabel(tr("A table with the column predicted, and row or name. "
                                         "Columns p_CLASS may give probabilities.")));
    m_embeddings = addFileField(*form, tr("&Embeddings"), "embeddings");
    form->addRow(QString(), hintLabel(tr("Optional: the arrays source and target, as NPZ, MAT or "
                                         "HDF5, for Embedding and Geodesics.")));

    auto *progress = new ProgressRow;
    progress->follow(m_job);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *add = buttons->addButton(tr("Add"), QDialogButtonBox::AcceptRole);
    add->setObjectName("add");
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addWidget(progress);
    layout->addWidget(buttons);
    add->setDefault(true);
    resize(84 * fontMetrics().averageCharWidth(), 21 * fontMetrics().height());

    const auto enable = [this, add] {
        add->setEnabled(!m_job.isRunning() && !m_tasks.empty() && !m_predictions->text().isEmpty());
    };
    connect(m_predictions, &QLineEdit::textChanged, this, enable);
    connect(&m_job, &Job::runningChanged, this, enable);
    connect(&m_job, &Job::failed, m_problem, &ProblemLabel::report);
    connect(m_task, &QComboBox::currentIndexChanged, this, &AddRunDialog::listSplits);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &m_job, &Job::abandon);
    enable();
    if (m_tasks.empty())
        m_problem->report(tr("Import a labelled source and a target first."));
    else
        listSplits();
}

QLineEdit *AddRunDialog::addFileField(QFormLayout &form, const QString &label, const char *name)
{
    auto *field = new QLineEdit;
    field->setObjectName(name);
    auto *browse = new QToolButton;
    browse->setText(tr("…"));
    browse->setToolTip(tr("Browse"));
    connect(browse, &QToolButton::clicked, this, [this, field, label] {
        if (const Path file = askOpenPath(*this, FileKind::Work, QString(label).remove('&'));
            !file.empty())
            field->setText(qs(file));
    });
    auto *row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(browse);
    auto *caption = new QLabel(label);
    caption->setBuddy(field);
    form.addRow(caption, row);
    return field;
}

void AddRunDialog::listSplits()
{
    m_splits.clear();
    m_split->clear();
    const std::vector<SharedRun> runs =
        runsOnTask(m_document.session().runs, m_tasks.at(m_task->currentIndex()));
    std::set<RunSpec> listed;
    m_split->addItem(tr("Every source label"));
    for (const SharedRun &run : runs) {
        RunSpec split = run->spec;
        split.method = {};
        if (!listed.insert(split).second)
            continue;
        m_splits.push_back(split);
        m_split->addItem(qs(fmt::format("As in run {}: {}, trial {}", run->id,
                                        describe(split.conditions), split.trial)));
    }
}

void AddRunDialog::accept()
{
    if (m_tasks.empty())
        return;
    m_problem->report({});
    const AddedRunFiles files{m_name->text().simplified().toStdString(),
                              pathOf(m_predictions->text()), pathOf(m_embeddings->text())};
    const int split = m_split->currentIndex() - 1;
    m_job.start(
        [files, task = m_tasks.at(m_task->currentIndex()),
         like = split < 0 ? std::nullopt : std::optional(m_splits.at(split)),
         session = m_document.session(), workspace = m_document.workspace()](JobContext &context) {
            return readAddedRun(files, like ? *like : usualSplitOf(task, session, *workspace),
                                session, *workspace, context);
        },
        [this](const RunResult &run) {
            Q_EMIT runRead(run);
            QDialog::accept();
        });
}

} // namespace shiftlab
