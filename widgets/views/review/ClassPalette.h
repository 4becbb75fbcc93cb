#pragma once

#include "core/analysis/Labelling.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace shiftlab {

/// The classes that a sample can be given, each with its key and its number of labels, and a field
/// in which to type any class or a new one.
class ClassPalette : public QWidget
{
    Q_OBJECT

public:
    ClassPalette();

    /// The classes of `labelling` follow those that are `known`. A class keeps its key.
    void setClasses(const Strings &known, const Labelling &labelling);
    const Strings &classes() const { return m_classes; }
    /// The class of the key 1 to 9 or 0; empty if it has none.
    std::string classOfDigit(int digit) const;
    void startTyping();

Q_SIGNALS:
    void chosen(const std::string &className);

private:
    void takeTyped();

    QTreeWidget *m_list;
    QLineEdit *m_field;
    Strings m_classes;
    std::size_t m_knownCount = 0;
};

} // namespace shiftlab
