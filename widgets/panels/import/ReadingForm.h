#pragma once

#include "core/data/Preview.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace shiftlab {

/// The reading options of one file. Each field offers what the file holds, and while it is left
/// empty shows what the reader chose.
class ReadingForm : public QWidget
{
    Q_OBJECT

public:
    explicit ReadingForm(QWidget *parent = nullptr);

    /// Those that differ from the defaults.
    Parameters values() const;
    void setValues(const Parameters &values);

    /// Shows the options that apply, and any that are set.
    void adaptTo(const Preview &preview);

Q_SIGNALS:
    /// By the user.
    void edited();

private:
    struct Field
    {
        const Parameter *parameter;
        QComboBox *box;
        QWidget *row;
    };

    void addField(const Parameter &parameter);
    void browse(const Field &field);

    QFormLayout *m_layout;
    std::vector<Field> m_fields;
};

} // namespace shiftlab
