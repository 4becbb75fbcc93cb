#pragma once

#include "core/base/Parameters.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QToolButton;

namespace shiftlab {

/// A field for each parameter of a schema. A wrong value stays as typed, with the reason under it.
class ParameterForm : public QWidget
{
    Q_OBJECT

public:
    explicit ParameterForm(ParameterSchema schema, QWidget *parent = nullptr);

    /// The fields that differ from the defaults, as typed; the schema's resolve() checks them.
    Parameters values() const;

    /// Keys that are missing go back to their defaults.
    void setValues(const Parameters &values);
    /// These fields show only while they differ from their defaults.
    void setIdleKeys(Strings keys);

    /// Makes a field a list of these values with their texts. It shows whenever there is a choice.
    void offer(std::string_view key, const std::vector<std::pair<std::string, QString>> &choices);

Q_SIGNALS:
    /// By the user, not by setValues().
    void edited();

private:
    struct Field
    {
        const Parameter *parameter;
        QWidget *editor;
        QLabel *problem;
        bool hasOffers = false;
    };

    QWidget *makeEditor(const Parameter &parameter);
    QComboBox *makeList();
    void addField(const Parameter &parameter);
    void addFooter();
    void refresh();
    void onEdited();

    ParameterSchema m_schema;
    QFormLayout *m_layout;
    QToolButton *m_more = nullptr;
    std::vector<Field> m_fields;
    Strings m_idleKeys;
};

} // namespace shiftlab
