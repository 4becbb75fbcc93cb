#pragma once

#include <QWidget>

#include <vector>

class QLabel;
class QTableWidget;
class QTableWidgetItem;

namespace shiftlab {

class Document;
class ParameterForm;
struct KindInfo;

/// The experiment's methods in groups, with a tick for those to run, and the highlighted one's
/// parameters.
class MethodPanel : public QWidget
{
    Q_OBJECT

public:
    explicit MethodPanel(Document &document, QWidget *parent = nullptr);

private:
    void listMethods();
    void layOutGroups();
    void readPlan();
    void writePlan();
    void showMethod(const QTableWidgetItem *item);

    Document &m_document;
    const KindInfo *m_kind = nullptr;
    QTableWidget *m_table;
    QLabel *m_description;
    // In the kind's order of methods.
    std::vector<QTableWidgetItem *> m_items;
    std::vector<ParameterForm *> m_forms;
};

} // namespace shiftlab
