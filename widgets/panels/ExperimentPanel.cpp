#include "widgets/panels/ExperimentPanel.h"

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
    for (const KindInfo *kind : allKinds())
        m_kind->addItem(qs(kind->name), qs(kind->id));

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
            [this] { m_document.setKind(*allKinds().at(m_kind->currentIndex())); });
    connect(m_preprocessing, &QComboBox::activated, this, &ExperimentPanel::writePlan);
    connect(m_protocol, &QComboBox::activated, this, &ExperimentPanel::writePlan);
    connect(m_trials, &QSpinBox::valueChanged, this, &ExperimentPanel::writePlan);
    connect(m_seed, &QLineEdit::textEdited, this, &ExperimentPanel::writePlan);
    connect(m_allPairs, &QCheckBox::clicked, this,
            [this](bool all) { m_document.setTask(m_document.task(), all); });
    connect(&document, &Document::planChanged, this, &ExperimentPanel::readPlan);
    connect(&document, &Document::datasetsChanged, this, &ExperimentPanel::readPlan);
    connect(&document, &Document::runsChanged, this, &ExperimentPanel::offerRuns);
    readPlan();
}

void ExperimentPanel::showKind()
{
    const KindInfo &kind = m_document.kind();
    if (m_settings && m_settings->objectName() == qs(kind.id))
        return;
    m_kind->setCurrentIndex(m_kind->findData(qs(kind.id)));
    m_layout->setRowVisible(m_preprocessing, kind.preprocessing.has_value());
    const bool adapts = m_document.plan().conditions.adaptation() != nullptr;
    m_layout->setRowVisible(m_protocol, adapts);
    m_layout->setRowVisible(m_allPairs, adapts);
    m_layout->setRowVisible(m_controls, adapts);
    if (m_settings)
        m_layout->removeRow(m_settings);
    m_settings = new ParameterForm(kind.settings);
    m_settings->setObjectName(qs(kind.id));
    m_layout->addRow(m_settings);
    connect(m_settings, &ParameterForm::edited, this, &ExperimentPanel::writePlan);
    offerRuns();
}

void ExperimentPanel::offerRuns()
{
    if (m_settings->objectName() != qs(Retrieval::info().id))
        return;
    std::vector<std::pair<std::string, QString>> choices{{"0", tr("None")}};
    for (const SharedRun &run : m_document.session().runs) {
        if (run->spec.is<Adaptation>() && run->model())
            choices.emplace_back(
                std::to_string(run->id),
                qs(fmt::format("{}: {}, {}", run->id, describe(*run), run->spec.task.title())));
    }
    m_settings->offer("adaptation-run", choices);
}

void ExperimentPanel::readPlan()
{
    showKind();
    const Plan &plan = m_document.plan();
    const AdaptationSettings *adaptation = plan.conditions.adaptation();
    m_settings->setValues(plan.conditions.values());
    m_settings->setIdleKeys(hasSweep(plan) ? Strings() : Strings{"select"});
    m_layout->setRowVisible(m_settings, !m_document.kind().settings.parameters.empty());
    m_preprocessing->setCurrentIndex(int(plan.conditions.preprocessing));
    m_preprocessing->setToolTip(qs(describe(plan.conditions.preprocessing)));
    if (adaptation) {
        m_protocol->setCurrentIndex(int(adaptation->protocol));
        m_protocol->setToolTip(qs(describe(adaptation->protocol)));
    }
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
    if (AdaptationSettings *settings = plan.conditions.adaptation())
        settings->protocol = Protocol(m_protocol->currentIndex());
    plan.conditions.read(m_settings->values());
    plan.controls = m_controls->isChecked();
    plan.trials = m_trials->value();
    plan.seed = m_seed->seed();
    m_document.setPlan(std::move(plan));
}

} // namespace shiftlab
