#include "widgets/views/common/Controls.h"

#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace shiftlab {
namespace {

constexpr int sliderSteps = 200;

double realOf(const std::string &text)
{
    return parseReal(text).value_or(0);
}

} // namespace

Controls::Controls(QWidget *parent) : QWidget(parent)
{
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins(12, 8, 12, 4);
    rows->setSpacing(6);
    addRow();
}

void Controls::addRow()
{
    m_row = new QHBoxLayout;
    m_row->setSpacing(6);
    static_cast<QVBoxLayout *>(layout())->addLayout(m_row);
}

void Controls::add(QWidget *widget)
{
    m_row->addWidget(widget);
}

void Controls::addSpace()
{
    m_row->addStretch();
}

void Controls::addChoice(const std::string &key, const QString &label, const Choices &choices)
{
    auto *box = new QComboBox(this);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(56);
    box->setMaximumWidth(210);
    box->setMaxVisibleItems(24);
    box->setAccessibleName(label.isEmpty() ? qs(key) : label);
    Control control{{box},
                    [box] { return box->currentData().toString().toStdString(); },
                    [box](const std::string &value) {
                        if (const int index = box->findData(qs(value)); index >= 0)
                            box->setCurrentIndex(index);
                    }};
    if (!label.isEmpty())
        control.widgets.insert(control.widgets.begin(), new QLabel(label, this));
    place(key, std::move(control));
    setChoices(key, choices);
    connect(box, &QComboBox::currentIndexChanged, this, recorder(key));
}

void Controls::addNumber(const Parameter &parameter)
{
    auto *box = new QSpinBox(this);
    box->setRange(int(parameter.minimum), int(std::min(parameter.maximum, 9999.0)));
    box->setKeyboardTracking(false);
    box->setToolTip(qs(parameter.help));
    box->setAccessibleName(qs(parameter.label));
    place(parameter.key, {{new QLabel(qs(parameter.label), this), box},
                          [box] { return std::to_string(box->value()); },
                          [box](const std::string &value) { box->setValue(int(realOf(value))); },
                          parameter.defaultValue});
    connect(box, &QSpinBox::valueChanged, this, recorder(parameter.key));
}

void Controls::addCheck(const std::string &key, const QString &label, bool initial)
{
    auto *box = new QCheckBox(label, this);
    place(key, {{box},
                [box] { return std::to_string(int(box->isChecked())); },
                [box](const std::string &value) { box->setChecked(value == "1"); },
                std::to_string(int(initial))});
    connect(box, &QCheckBox::toggled, this, recorder(key));
}

QSlider *Controls::addSlider(const std::string &key, const QString &low, const QString &high,
                             double initial)
{
    auto *slider = new QSlider(Qt::Horizontal, this);
    slider->setRange(0, sliderSteps);
    slider->setSingleStep(sliderSteps / 50);
    slider->setPageStep(sliderSteps / 4);
    slider->setMinimumWidth(60);
    slider->setMaximumWidth(170);
    slider->setAccessibleName(tr("From %1 to %2").arg(low, high));
    place(key, {{new QLabel(low, this), slider, new QLabel(high, this)},
                [slider] { return formatReal(double(slider->value()) / sliderSteps); },
                [slider](const std::string &value) {
                    slider->setValue(qRound(realOf(value) * sliderSteps));
                },
                formatReal(initial)});
    m_row->setStretchFactor(slider, 1);
    connect(slider, &QSlider::valueChanged, this, recorder(key));
    return slider;
}

QAbstractButton *Controls::addButton(const std::string &key, const QString &text,
                                     const QString &help)
{
    auto *button = new QToolButton(this);
    button->setText(text);
    button->setToolTip(help);
    place(key, {{button}, [] { return std::string(); }, [](const std::string &) {}});
    return button;
}

void Controls::place(const std::string &key, Control control)
{
    for (QWidget *widget : control.widgets) {
        if (!qobject_cast<QLabel *>(widget))
            widget->setObjectName(qs(key));
        add(widget);
    }
    m_controls[key] = std::move(control);
    write(key);
}

void Controls::setChoices(const std::string &key, const Choices &choices, int fallback)
{
    auto *box = findChild<QComboBox *>(qs(key));
    Choices offered;
    for (int i = 0; i < box->count(); ++i)
        offered.emplace_back(box->itemData(i).toString().toStdString(), box->itemText(i));
    const QSignalBlocker blocker(box);
    if (offered != choices) {
        box->clear();
        for (const auto &[value, text] : choices)
            box->addItem(text, qs(value));
    }
    m_controls[key].initial = box->itemData(fallback).toString().toStdString();
    write(key);
}

void Controls::setShown(const std::string &key, bool shown)
{
    for (QWidget *widget : m_controls.at(key).widgets)
        widget->setVisible(shown);
}

std::string Controls::value(const std::string &key) const
{
    return m_controls.at(key).read();
}

double Controls::number(const std::string &key) const
{
    return realOf(value(key));
}

void Controls::setSettings(const Parameters &settings)
{
    m_settings.clear();
    for (const auto &[key, control] : m_controls) {
        if (settings.contains(key))
            m_settings[key] = settings.at(key);
        write(key);
    }
}

void Controls::write(const std::string &key)
{
    const QScopedValueRollback writing(m_writing, true);
    const Control &control = m_controls.at(key);
    control.write(control.initial);
    if (m_settings.contains(key))
        control.write(m_settings.at(key));
}

std::function<void()> Controls::recorder(const std::string &key)
{
    return [this, key] {
        if (m_writing)
            return;
        m_settings[key] = value(key);
        Q_EMIT changed(key);
    };
}

} // namespace shiftlab
