#pragma once

#include "core/data/Catalogue.h"
#include "widgets/jobs/Job.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace shiftlab {

class CellTableView;
class ProblemLabel;

/// The public benchmarks. It downloads and verifies the chosen one, and then closes.
class CatalogueDialog : public QDialog
{
    Q_OBJECT

public:
    explicit CatalogueDialog(std::vector<Benchmark> catalogue, QWidget *parent = nullptr);

Q_SIGNALS:
    void fetched(const std::vector<shiftlab::DatasetOrigin> &origins,
                 shiftlab::Preprocessing preprocessing);

private:
    const Benchmark &current() const;
    void refresh();
    void fetch();

    std::vector<Benchmark> m_catalogue;
    CellTableView *m_table;
    QLabel *m_description;
    QLabel *m_credit;
    QComboBox *m_backbone;
    ProblemLabel *m_problem;
    QPushButton *m_open = nullptr;
    Job m_job;
};

} // namespace shiftlab
