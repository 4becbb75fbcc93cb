#include "widgets/forms/ParameterForm.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace shiftlab {
namespace {

std::string textOf(const QWidget *editor)
{
    if (const auto *box = qobject_cast<const QCheckBox *>(editor))
        return box->isChecked() ? "true" : "false";
    if (const auto *list = qobject_cast<const QComboBox *>(editor))
        return list->currentData().toString().toStdString();
    return static_cast<const QLineEdit *>(editor)->text().toStdString();
}

void setTextOf(QWidget *editor, const std::string &text)
{
    if (textOf(editor) == text)
        return; // Leaves the cursor where it is.
    if (auto *box = qobject_cast<QCheckBox *>(editor))
        box->setChecked(text == "true");
    else if (auto *list = qobject_cast<QComboBox *>(editor)) {
        if (list->findData(qs(text)) < 0)
            list->addItem(qs(text), qs(text));
        list->setCurrentIndex(list->findData(qs(text)));
    } else
        static_cast<QLineEdit *>(editor)->setText(qs(text));
}

QString problemWith(const Parameter &parameter, const std::string &text)
{
    try {
        parameter.sweep(text);
        return {};
    } catch (const InputError &error) {
        return qs(fmt::format("{} {}.", parameter.label, error.what()));
    }
}

} // namespace

ParameterForm::ParameterForm(ParameterSchema schema, QWidget *parent)
    : QWidget(parent), m_schema(std::move(schema)), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_layout->setVerticalSpacing(4);
    for (const bool advanced : {false, true}) {
        for (const Parameter &parameter : m_schema.parameters) {
            if (parameter.advanced == advanced)
                addField(parameter);
        }
    }
    addFooter();
    setValues({});
}

Parameters ParameterForm::values() const
{
    Parameters values;
    for (const Field &field : m_fields)
        values[field.parameter->key] = textOf(field.editor);
    return m_schema.changed(values);
}

void ParameterForm::setValues(const Parameters &values)
{
    for (const auto &[parameter, editor, problem, hasOffers] : m_fields) {
        const auto given = values.find(parameter->key);
        setTextOf(editor, given == values.end() ? parameter->defaultValue : given->second);
    }
    refresh();
}

void ParameterForm::setIdleKeys(Strings keys)
{
    m_idleKeys = std::move(keys);
    refresh();
}

void ParameterForm::offer(std::string_view key,
                          const std::vector<std::pair<std::string, QString>> &choices)
{
    const auto field = std::ranges::find(
        m_fields, key, [](const Field &each) -> std::string_view { return each.parameter->key; });
    if (field == m_fields.end())
        return;
    const std::string value = textOf(field->editor);
    auto *list = qobject_cast<QComboBox *>(field->editor);
    if (!list) {
        list = makeList();
        list->setObjectName(field->editor->objectName());
        delete m_layout->replaceWidget(field->editor, list);
        delete std::exchange(field->editor, list);
    }
    list->clear();
    for (const auto &[each, text] : choices)
        list->addItem(text, qs(each));
    setTextOf(list, value);
    field->hasOffers = choices.size() > 1;
    refresh();
}

QComboBox *ParameterForm::makeList()
{
    auto *list = new QComboBox;
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(list, &QComboBox::activated, this, &ParameterForm::onEdited);
    return list;
}

QWidget *ParameterForm::makeEditor(const Parameter &parameter)
{
    if (parameter.kind == ParameterKind::Flag) {
        auto *box = new QCheckBox(qs(parameter.label));
        connect(box, &QCheckBox::clicked, this, &ParameterForm::onEdited);
        return box;
    }
    if (parameter.kind == ParameterKind::Choice) {
        QComboBox *list = makeList();
        for (const std::string &choice : parameter.choices)
            list->addItem(qs(choice), qs(choice));
        return list;
    }
    // Text, not a spin box, which would round 1e-6 to 0.
    auto *line = new QLineEdit;
    line->setPlaceholderText(qs(parameter.defaultValue));
    connect(line, &QLineEdit::textEdited, this, &ParameterForm::onEdited);
    return line;
}

void ParameterForm::addField(const Parameter &parameter)
{
    const Field field{&parameter, makeEditor(parameter), plainLabel()};
    field.editor->setObjectName(qs(parameter.key));
    field.problem->setObjectName(qs(parameter.key + "-problem"));
    if (parameter.kind == ParameterKind::Flag)
        m_layout->addRow(field.editor);
    else
        m_layout->addRow(qs(parameter.label), field.editor);
    field.problem->setForegroundRole(errorRole);
    m_layout->addRow(field.problem);

    const QString help = plainToolTip(
        qs(fmt::format("{}\n{}: {}", parameter.help, parameter.key, parameter.allowedValues())));
    field.editor->setToolTip(help);
    if (QWidget *label = m_layout->labelForField(field.editor))
        label->setToolTip(help);
    m_fields.push_back(field);
}

void ParameterForm::addFooter()
{
    m_more = new QToolButton;
    m_more->setObjectName("more");
    m_more->setCheckable(true);
    m_more->setAutoRaise(true);
    connect(m_more, &QToolButton::toggled, this, &ParameterForm::refresh);

    auto *presets = new QToolButton;
    presets->setObjectName("presets");
    presets->setText(tr("Reset to…"));
    presets->setAutoRaise(true);
    presets->setPopupMode(QToolButton::InstantPopup);
    presets->setMenu(new QMenu(presets));
    presets->menu()->setToolTipsVisible(true);
    std::vector<Preset> choices{{"defaults"}};
    choices.append_range(m_schema.presets);
    for (const Preset &preset : choices) {
        const auto apply = [this, preset] {
            setValues(preset.values);
            Q_EMIT edited();
        };
        presets->menu()->addAction(qs(preset.name), this, apply)->setToolTip(qs(preset.help));
    }

    auto *footer = new QHBoxLayout;
    footer->addWidget(m_more);
    footer->addStretch();
    footer->addWidget(presets);
    m_layout->addRow(footer);
    m_more->setVisible(std::ranges::any_of(m_schema.parameters, &Parameter::advanced));
    presets->setVisible(m_fields.size() > 2);
}

void ParameterForm::refresh()
{
    m_more->setText(m_more->isChecked() ? tr("Fewer settings") : tr("More settings"));
    for (const auto &[parameter, editor, problem, hasOffers] : m_fields) {
        // A changed value is never out of sight.
        const std::string text = textOf(editor);
        const bool isWanted = (!parameter->advanced || hasOffers || m_more->isChecked())
                              && !std::ranges::contains(m_idleKeys, parameter->key);
        m_layout->setRowVisible(editor,
                                isWanted || editor->hasFocus() || text != parameter->defaultValue);
        problem->setText(problemWith(*parameter, text));
        m_layout->setRowVisible(problem, !problem->text().isEmpty());
    }
}

void ParameterForm::onEdited()
{
    refresh();
    Q_EMIT edited();
}

} // namespace shiftlab
