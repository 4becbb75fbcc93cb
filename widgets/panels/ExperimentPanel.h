#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace shiftlab {

class Document;

/// The plan's conditions: preprocessing, protocol, trials, seed and tasks.
class ExperimentPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ExperimentPanel(Document &document, QWidget *parent = nullptr);

private:
    void readPlan();
    void writePlan();

    Document &m_document;
    QComboBox *m_preprocessing;
    QComboBox *m_protocol;
    QSpinBox *m_trials;
    QLineEdit *m_seed;
    QCheckBox *m_allPairs;
};

} // namespace shiftlab
