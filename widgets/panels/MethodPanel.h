#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace shiftlab {

class Document;
class ParameterForm;
struct KindInfo;

/// The experiment's methods with a tick for those to run, and the highlighted one's parameters.
class MethodPanel : public QWidget
{
    Q_OBJECT

public:
    explicit MethodPanel(Document &document, QWidget *parent = nullptr);

private:
    void listMethods();
    void readPlan();
    void writePlan();
    void showMethod(int row);

    Document &m_document;
    const KindInfo *m_kind = nullptr;
    QListWidget *m_list;
    QLabel *m_description;
    std::vector<ParameterForm *> m_forms;
};

} // namespace shiftlab
