#include "widgets/panels/import/DataCheckDialog.h"

#include "core/data/DataCheck.h"
#include "core/data/FindingRows.h"
#include "widgets/models/CellTableView.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"

#include <QBoxLayout>
#include <QDialogButtonBox>

namespace shiftlab {
namespace {

constexpr int linkColumn = 2;

bool leadsToRows(const Finding &finding)
{
    return finding.needsAttention && finding.evidence != Evidence::None;
}

CellTable tableOf(const std::vector<Finding> &findings)
{

    CellTable table{{DataCheckDialog::tr("Data"), DataCheckDialog::tr("Check"), "",
                     DataCheckDialog::tr("Result")}};
    for (const Finding &finding : findings) {
        CellRow &row = table.rows.emplace_back(int(table.rows.size()));
        for (const std::string &text : {finding.subject, finding.check, finding.result})
            row.cells.push_back(
                {qs(text),
                 {},
                 qs(text),
                 finding.needsAttention ? Cell::Emphasis::Strong : Cell::Emphasis::Quiet});
        row.cells.insert(row.cells.begin() + linkColumn,
                         {.text = leadsToRows(finding) ? DataCheckDialog::tr("Show the rows") : "",
                          .emphasis = Cell::Emphasis::Link});
    }
    return table;
}

} // namespace

DataCheckDialog::DataCheckDialog(std::vector<SharedDataset> datasets, QWidget *parent)
    : QDialog(parent), m_datasets(std::move(datasets))
{
    setWindowTitle(tr("Data check"));
    QLabel *summary = headingLabel(tr("Checking…"));
    summary->setObjectName("summary");
    auto *table = new CellTableView("findings");
    table->horizontalHeader()->setStretchLastSection(true);
    auto *problem = new ProblemLabel;
    auto *progress = new ProgressRow;
    progress->follow(m_job);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto *layout = new QVBoxLayout(this);
    for (QWidget *widget : QWidgetList{summary, table, problem, progress, buttons})
        layout->addWidget(widget);
    resize(900, 520);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(progress, &ProgressRow::cancelRequested, this, &QDialog::reject);
    connect(&m_job, &Job::failed, problem, &ProblemLabel::report);
    for (const auto signal : {&QTableView::clicked, &QTableView::activated}) {
        connect(table, signal, this, [this, signal](const QModelIndex &index) {
            if (signal == &QTableView::activated || index.column() == linkColumn)
                showRowsOf(m_findings.at(index.row()));
        });
    }
    m_job.start([datasets = m_datasets](
                    JobContext &context) { return findingsOf(checkData(datasets, context)); },
                [this, summary, table](std::vector<Finding> findings) {
                    std::ranges::stable_partition(findings, &Finding::needsAttention);
                    const auto count = std::ranges::count_if(findings, &Finding::needsAttention);
                    summary->setText(count == 0 ? tr("Nothing unusual")
                                                : qs(counted(count, "finding") + " to look at"));
                    table->setTable(tableOf(findings));
                    m_findings = std::move(findings);
                });
}

void DataCheckDialog::showRowsOf(const Finding &finding)
{
    if (!leadsToRows(finding))
        return;
    m_job.start([finding, datasets = m_datasets](
                    JobContext &context) { return rowsBehind(finding, datasets, context.stop()); },
                [this, dataset = finding.dataset](const std::map<std::string, Indices> &rows) {
                    Q_EMIT rowsChosen(dataset, rows);
                    accept();
                });
}

} // namespace shiftlab
