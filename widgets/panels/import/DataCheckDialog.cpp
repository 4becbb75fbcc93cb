#include "widgets/panels/import/DataCheckDialog.h"

#include "core/data/DataCheck.h"
#include "widgets/models/CellTableView.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"

#include <QBoxLayout>
#include <QDialogButtonBox>

namespace shiftlab {
namespace {

/// What needs attention comes first.
CellTable tableOf(std::vector<Finding> findings)
{
    std::ranges::stable_partition(findings, &Finding::needsAttention);
    CellTable table{
        {DataCheckDialog::tr("Data"), DataCheckDialog::tr("Check"), DataCheckDialog::tr("Result")}};
    for (const Finding &finding : findings) {
        CellRow &row = table.rows.emplace_back(int(table.rows.size()));
        for (const std::string &text : {finding.subject, finding.check, finding.result})
            row.cells.push_back(
                {qs(text),
                 {},
                 qs(text),
                 finding.needsAttention ? Cell::Emphasis::Strong : Cell::Emphasis::Quiet});
    }
    return table;
}

} // namespace

DataCheckDialog::DataCheckDialog(std::vector<SharedDataset> datasets, QWidget *parent)
    : QDialog(parent)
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
    m_job.start([datasets = std::move(datasets)](
                    JobContext &context) { return findingsOf(checkData(datasets, context)); },
                [summary, table](const std::vector<Finding> &findings) {
                    const auto count = std::ranges::count_if(findings, &Finding::needsAttention);
                    summary->setText(count == 0 ? tr("Nothing unusual")
                                                : qs(counted(count, "finding") + " to look at"));
                    table->setTable(tableOf(findings));
                });
}

} // namespace shiftlab
