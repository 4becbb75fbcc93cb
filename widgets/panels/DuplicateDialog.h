#pragma once

#include "core/run/Run.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace shiftlab {

class ParameterForm;
class ProblemLabel;
class SeedField;

/// A run's settings, to change for a new run.
class DuplicateDialog : public QDialog
{
    Q_OBJECT

public:
    /// Gets the changed spec and the name. If it throws, the dialog stays and shows why.
    using Start = std::function<void(const RunSpec &, const std::string &)>;

    DuplicateDialog(const RunResult &run, Start start, QWidget *parent);

    void accept() override;

private:
    RunSpec m_spec;
    Start m_start;
    QLineEdit *m_name;
    QComboBox *m_preprocessing;
    QComboBox *m_protocol;
    SeedField *m_seed;
    ParameterForm *m_parameters;
    ProblemLabel *m_problem;
};

} // namespace shiftlab
