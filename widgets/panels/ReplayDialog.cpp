#include "widgets/panels/ReplayDialog.h"

#include "widgets/models/CellTableView.h"
#include "widgets/models/ResultTables.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>

namespace shiftlab {

ReplayDialog::ReplayDialog(const std::vector<Replay> &replays, QWidget *parent) : QDialog(parent)
{
    setWindowTitle(tr("Replay"));
    auto *table = new CellTableView("replays");
    table->setTable(replayTable(replays));
    table->horizontalHeader()->setStretchLastSection(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(headingLabel(qs(summaryOf(replays))));
    layout->addWidget(table);
    layout->addWidget(hintLabel(tr("The session keeps its saved results.")));
    layout->addWidget(buttons);
    resize(110 * fontMetrics().averageCharWidth(), 22 * fontMetrics().height());
}

} // namespace shiftlab
