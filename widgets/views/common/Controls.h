#pragma once

#include "core/base/Parameters.h"

#include <QWidget>

class QAbstractButton;
class QHBoxLayout;
class QSlider;

namespace shiftlab {

/// Rows of a view's controls. Each has a key, which names its widget and its value in the session.
class Controls : public QWidget
{
    Q_OBJECT

public:
    /// Values with their texts.
    using Choices = std::vector<std::pair<std::string, QString>>;

    explicit Controls(QWidget *parent = nullptr);

    // These add to the last row.
    void addChoice(const std::string &key, const QString &label, const Choices &choices = {});
    void addNumber(const Parameter &parameter);
    void addCheck(const std::string &key, const QString &label, bool initial);
    QSlider *addSlider(const std::string &key, const QString &low, const QString &high,
                       double initial);
    QAbstractButton *addButton(const std::string &key, const QString &text, const QString &help);
    void add(QWidget *widget);
    void addSpace();
    void addRow();

    /// The user's choice stands while it is on offer; otherwise the one at `fallback` does.
    void setChoices(const std::string &key, const Choices &choices, int fallback = 0);
    void setShown(const std::string &key, bool shown);

    std::string value(const std::string &key) const;
    double number(const std::string &key) const;
    bool isChecked(const std::string &key) const { return number(key) != 0; }

    /// What the user has set.
    const Parameters &settings() const { return m_settings; }
    void setSettings(const Parameters &settings);

Q_SIGNALS:
    void changed(const std::string &key);

private:
    struct Control
    {
        std::vector<QWidget *> widgets;
        std::function<std::string()> read;
        std::function<void(const std::string &)> write;
        std::string initial;
    };

    void place(const std::string &key, Control control);
    void write(const std::string &key);
    std::function<void()> recorder(const std::string &key);

    std::map<std::string, Control> m_controls;
    Parameters m_settings;
    QHBoxLayout *m_row = nullptr;
    bool m_writing = false;
};

} // namespace shiftlab
