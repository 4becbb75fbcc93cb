#include "widgets/panels/import/CatalogueDialog.h"

#include "core/data/images/Extraction.h"
#include "core/session/Import.h"
#include "widgets/models/CellTableView.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QUrl>

namespace shiftlab {
namespace {

CellTable tableOf(const std::vector<Benchmark> &catalogue)
{
    CellTable table{{CatalogueDialog::tr("Benchmark"), CatalogueDialog::tr("Holds"),
                     CatalogueDialog::tr("Preprocessing"), CatalogueDialog::tr("Download")}};
    for (const Benchmark &benchmark : catalogue) {
        const std::string size = benchmark.bytes > 0 ? formatBytes(benchmark.bytes) : "an archive";
        table.rows.push_back(
            {int(table.rows.size()),
             {{qs(benchmark.name)},
              {benchmark.holdsImages() ? CatalogueDialog::tr("images")
                                       : CatalogueDialog::tr("features")},
              {qs(nameOf(benchmark.preprocessing))},
              {isDownloaded(benchmark) ? CatalogueDialog::tr("on this computer") : qs(size)}}});
    }
    return table;
}

} // namespace

CatalogueDialog::CatalogueDialog(std::vector<Benchmark> catalogue, QWidget *parent)
    : QDialog(parent),
      m_catalogue(std::move(catalogue)),
      m_table(new CellTableView("benchmarks")),
      m_description(plainLabel()),
      m_credit(hintLabel()),
      m_backbone(new QComboBox),
      m_problem(new ProblemLabel)
{
    setWindowTitle(tr("Get a benchmark"));
    m_table->setTable(tableOf(m_catalogue));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->selectRow(0);
    m_backbone->setObjectName("backbone");
    for (const std::string &name : backboneNames())
        m_backbone->addItem(qs(name));
    m_backbone->setCurrentText(qs(defaultBackbone));
    m_backbone->setToolTip(tr("What turns the images into features"));
    auto *progress = new ProgressRow;
    progress->follow(m_job);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open = buttons->addButton(QString(), QDialogButtonBox::AcceptRole);
    m_open->setObjectName("fetch");
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);

    auto *footer = new QHBoxLayout;
    footer->addWidget(new QLabel(tr("Backbone")));
    footer->addWidget(m_backbone);
    footer->addWidget(buttons, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_table, 1);
    for (QWidget *widget : QWidgetList{m_description, m_credit, m_problem, progress})
        layout->addWidget(widget);
    layout->addLayout(footer);
    m_open->setDefault(true);
    resize(680, 400);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &CatalogueDialog::refresh);
    connect(m_table, &QTableView::doubleClicked, this, &CatalogueDialog::fetch);
    connect(buttons, &QDialogButtonBox::accepted, this, &CatalogueDialog::fetch);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &m_job, &Job::abandon);
    connect(&m_job, &Job::runningChanged, this, &CatalogueDialog::refresh);
    connect(&m_job, &Job::failed, m_problem, &ProblemLabel::report);
    refresh();
}

const Benchmark &CatalogueDialog::current() const
{
    return m_catalogue.at(std::max(m_table->currentIndex().row(), 0));
}

void CatalogueDialog::refresh()
{
    m_description->setText(qs(current().description));
    m_credit->setText(
        tr("Credit: %1.\nFrom %2").arg(qs(current().credit), QUrl(qs(current().url)).host()));
    m_open->setText(isDownloaded(current()) ? tr("&Open") : tr("Download and &open"));
    m_open->setEnabled(!m_job.isRunning());
    m_table->setEnabled(!m_job.isRunning());
    m_backbone->setEnabled(current().holdsImages());
}

void CatalogueDialog::fetch()
{
    m_problem->report({});
    const auto finish = [this](std::vector<DatasetOrigin> origins) {
        for (DatasetOrigin &origin : origins)
            origin.options["backbone"] = m_backbone->currentText().toStdString();
        Q_EMIT fetched(origins, current().preprocessing);
        accept();
    };
    m_job.start(
        [benchmark = current()](JobContext &context) { return fetchBenchmark(benchmark, context); },
        finish);
}

} // namespace shiftlab
