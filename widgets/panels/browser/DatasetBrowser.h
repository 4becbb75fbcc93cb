#pragma once

#include "widgets/models/SampleModel.h"

#include <QStackedWidget>

class QCheckBox;
class QLabel;
class QTabBar;
class QTableView;

namespace shiftlab {

class ClassList;
class Document;

/// One dataset: its class balance, and its samples as pictures or numbers.
class DatasetBrowser : public QStackedWidget
{
    Q_OBJECT

public:
    explicit DatasetBrowser(Document &document, QWidget *parent = nullptr);

    void browse(const std::string &name);

private:
    QWidget *buildContent();
    void followSelection();
    void filterSamples();

    Document &m_document;
    SharedDataset m_dataset;
    SampleModel m_samples;
    QLabel *m_advice;
    QLabel *m_title;
    QLabel *m_facts;
    QCheckBox *m_selectedOnly;
    QTabBar *m_mode;
    ClassList *m_classes;
    QTableView *m_table;
};

} // namespace shiftlab
