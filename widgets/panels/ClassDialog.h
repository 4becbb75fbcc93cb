#pragma once

#include "core/data/ClassNames.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QTableWidget;

namespace shiftlab {

class ProblemLabel;

/// Every class with its size in each dataset, and a new name to give it. Classes that get one name
/// are merged within a dataset, and matched across datasets.
class ClassDialog : public QDialog
{
    Q_OBJECT

public:
    /// Gets the new names, and the one dataset that they are for or nothing. If it throws or
    /// returns false, the dialog stays.
    using Apply = std::function<bool(const ClassNames &, const std::string &)>;

    ClassDialog(std::vector<SharedDataset> datasets, Apply apply, QWidget *parent);

    void accept() override;

private:
    void fillTable();
    std::string scope() const;
    ClassNames newNames() const;
    void describeOutcome();

    std::vector<SharedDataset> m_datasets; ///< Those that have labels.
    Apply m_apply;
    QComboBox *m_scope;
    QTableWidget *m_table;
    QLabel *m_outcome;
    ProblemLabel *m_problem;
};

} // namespace shiftlab
