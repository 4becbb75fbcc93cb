#include "widgets/panels/ExperimentPanel.h"

#include "core/experiment/Transfer.h"
#include "widgets/document/Document.h"
#include "widgets/forms/ChoiceBox.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/forms/SeedField.h"
#include "widgets/style/PlainText.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>

namespace shiftlab {
namespace {

bool hasSweep(const Plan &plan)
{
    const auto isSweep = [](const auto &parameter) { return parameter.second.contains('['); };
    return std::ranges::any_of(plan.methods, [&](const MethodChoice &method) {
        return std::ranges::any_of(method.parameters, isSweep);
    });
}

} // namespace

ExperimentPanel::ExperimentPanel(Document &document, QWidget *parent)
    : QWidget(parent),
      m_document(document),
      m_layout(new QFormLayout(this)),
      m_kind(new QComboBox),
      m_preprocessing(choiceBox<Preprocessing>("preprocess")),
      m_protocol(choiceBox<Protocol>("protocol")),
      m_trials(new QSpinBox),
      m_seed(new SeedField),
      m_allPairs(new QCheckBox(tr("Every pair of datasets"))),
      m_controls(new QCheckBox(tr("Add matched controls")))
{
    m_trials->setObjectName("trials");
    m_trials->setRange(1, mostTrials);
    m_trials->setToolTip(tr("Repeats, each with its own random choices"));
    m_allPairs->setObjectName("all-pairs");
    m_allPairs->setToolTip(tr("Run from each dataset to each other one"));

    auto *repeats = new QHBoxLayout;
    repeats->setSpacing(8);
    repeats->addWidget(m_trials, 1);
    repeats->addWidget(new QLabel(tr("Seed")));
    repeats->addWidget(m_seed, 1);
    m_kind->setObjectName("kind");
    for (const ExperimentKind &kind : allKinds())
        m_kind->addItem(qs(kind.name), qs(kind.id));

    m_layout->setContentsMargins({});
    m_layout->setVerticalSpacing(4);
    m_layout->addRow(headingLabel(tr("Experiment")), m_kind);
    m_layout->addRow(tr("Preprocessing"), m_preprocessing);
    m_layout->addRow(tr("Protocol"), m_protocol);
    m_layout->addRow(tr("Trials"), repeats);
    m_layout->addRow(m_allPairs);
    m_layout->addRow(m_controls);
    m_controls->setToolTip(
        tr("Also run each method's classifier with no adaptation, to measure the gain"));
    connect(m_controls, &QCheckBox::clicked, this, &ExperimentPanel::writePlan);

    connect(m_kind, &QComboBox::activated, this,
            [this] { m_document.setKind(m_kind->currentData().toString().toStdString()); });
    connect(m_preprocessing, &QComboBox::activated, this, &ExperimentPanel::writePlan);
    connect(m_protocol, &QComboBox::activated, this, &ExperimentPanel::writePlan);
    connect(m_trials, &QSpinBox::valueChanged, this, &ExperimentPanel::writePlan);
    connect(m_seed, &QLineEdit::textEdited, this, &ExperimentPanel::writePlan);
    connect(m_allPairs, &QCheckBox::clicked, this,
            [this](bool all) { m_document.setTask(m_document.task(), all); });
    connect(&document, &Document::planChanged, this, &ExperimentPanel::readPlan);
    connect(&document, &Document::datasetsChanged, this, &ExperimentPanel::readPlan);
    readPlan();
}

void ExperimentPanel::showKind()
{
    const ExperimentKind &kind = m_document.kind();
    if (m_details && m_details->objectName() == qs(kind.id))
        return;
    m_kind->setCurrentIndex(m_kind->findData(qs(kind.id)));
    m_layout->setRowVisible(m_preprocessing, kind.id != transferKindId);
    m_layout->setRowVisible(m_protocol, kind.hasProtocols);
    m_layout->setRowVisible(m_allPairs, kind.hasProtocols);
    m_layout->setRowVisible(m_controls, kind.hasProtocols);
    if (m_details)
        m_layout->removeRow(m_details);
    m_details = new ParameterForm(kind.details);
    m_details->setObjectName(qs(kind.id));
    m_layout->addRow(m_details);
    connect(m_details, &ParameterForm::edited, this, &ExperimentPanel::writePlan);
}

void ExperimentPanel::readPlan()
{
    showKind();
    const Plan &plan = m_document.plan();
    m_details->setValues(plan.conditions.details);
    // All that adaptation has there is how a sweep chooses.
    const bool isWanted =
        plan.kind != Plan().kind || hasSweep(plan) || !m_details->values().empty();
    m_layout->setRowVisible(m_details, isWanted && !m_document.kind().details.parameters.empty());
    m_preprocessing->setCurrentIndex(int(plan.conditions.preprocessing));
    m_preprocessing->setToolTip(qs(describe(plan.conditions.preprocessing)));
    m_protocol->setCurrentIndex(int(plan.conditions.protocol));
    m_protocol->setToolTip(qs(describe(plan.conditions.protocol)));
    const QSignalBlocker quiet(m_trials);
    if (m_trials->value() != plan.trials)
        m_trials->setValue(plan.trials);
    m_seed->setSeed(plan.seed);
    m_controls->setChecked(plan.controls);
    m_allPairs->setChecked(m_document.runsAllPairs());
    m_allPairs->setEnabled(m_document.session().datasets.size() > 1);
}

void ExperimentPanel::writePlan()
{
    Plan plan = m_document.plan();
    plan.conditions.preprocessing = Preprocessing(m_preprocessing->currentIndex());
    plan.conditions.protocol = Protocol(m_protocol->currentIndex());
    for (const Parameter &parameter : m_document.kind().details.parameters)
        plan.conditions.details.erase(parameter.key);
    plan.conditions.details.merge(m_details->values());
    plan.controls = m_controls->isChecked();
    plan.trials = m_trials->value();
    plan.seed = m_seed->seed();
    m_document.setPlan(std::move(plan));
}

} // namespace shiftlab
