#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QSpinBox;

namespace shiftlab {

class Document;
class ParameterForm;
class SeedField;

/// The plan's kind and conditions: preprocessing, protocol, trials, seed and tasks.
class ExperimentPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ExperimentPanel(Document &document, QWidget *parent = nullptr);

private:
    void showKind();
    void offerRuns();
    void readPlan();
    void writePlan();

    Document &m_document;
    QFormLayout *m_layout;
    QComboBox *m_kind;
    QComboBox *m_preprocessing;
    QComboBox *m_protocol;
    QSpinBox *m_trials;
    SeedField *m_seed;
    QCheckBox *m_allPairs;
    QCheckBox *m_controls;
    ParameterForm *m_settings = nullptr; ///< Named after its kind.
};

} // namespace shiftlab
