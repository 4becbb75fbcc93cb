#include "widgets/panels/DuplicateDialog.h"

#include "widgets/forms/ChoiceBox.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/forms/SeedField.h"
#include "widgets/models/ResultTables.h"
#include "widgets/style/ProblemLabel.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QScrollArea>

namespace shiftlab {

DuplicateDialog::DuplicateDialog(const RunResult &run, Start start, QWidget *parent)
    : QDialog(parent),
      m_spec(run.spec),
      m_start(std::move(start)),
      m_name(new QLineEdit),
      m_preprocessing(choiceBox<Preprocessing>("preprocess")),
      m_protocol(choiceBox<Protocol>("protocol")),
      m_seed(new SeedField),
      m_parameters(new ParameterForm(methodNamed(run.spec.method.id).schema)),
      m_problem(new ProblemLabel)
{
    setWindowTitle(tr("Duplicate run %1 with changes").arg(run.id));
    m_name->setObjectName("name");
    m_name->setPlaceholderText(tr("The method and what is changed"));
    m_preprocessing->setCurrentIndex(int(m_spec.conditions.preprocessing));
    if (const AdaptationSettings *settings = m_spec.conditions.adaptation())
        m_protocol->setCurrentIndex(int(settings->protocol));
    m_seed->setSeed(m_spec.seed);
    m_parameters->setValues(m_spec.method.parameters);

    auto *fields = new QWidget;
    auto *form = new QFormLayout(fields);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("Preprocessing"), m_preprocessing);
    form->addRow(tr("Protocol"), m_protocol);
    form->addRow(tr("Seed"), m_seed);
    form->addRow(headingLabel(qs(methodNamed(m_spec.method.id).name)));
    form->addRow(m_parameters);
    form->setRowVisible(m_preprocessing, m_spec.kind().preprocessing.has_value());
    form->setRowVisible(m_protocol, m_spec.is<Adaptation>());
    auto *scroll = new QScrollArea;
    scroll->setWidget(fields);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Run"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(headingLabel(taskText(m_spec.task)));
    layout->addWidget(scroll, 1);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(64 * fontMetrics().averageCharWidth(),
           fields->sizeHint().height() + 7 * fontMetrics().height());
}

void DuplicateDialog::accept()
{
    m_spec.conditions.preprocessing = Preprocessing(m_preprocessing->currentIndex());
    if (AdaptationSettings *settings = m_spec.conditions.adaptation())
        settings->protocol = Protocol(m_protocol->currentIndex());
    m_spec.seed = m_seed->seed();
    m_spec.method.parameters = m_parameters->values();
    try {
        m_start(m_spec, m_name->text().toStdString());
        QDialog::accept();
    } catch (const std::exception &error) {
        m_problem->report(qs(messageOf(error)));
    }
}

} // namespace shiftlab
