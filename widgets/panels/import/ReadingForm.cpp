#include "widgets/panels/import/ReadingForm.h"

#include "core/data/ReadOptions.h"
#include "core/data/images/Extraction.h"
#include "core/data/images/OnnxOptions.h"
#include "core/deep/Backbones.h"
#include "core/session/Import.h"
#include "widgets/style/PlainText.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace shiftlab {
namespace {

constexpr std::size_t mostFieldsOffered = 200;

std::string valueOf(const QComboBox &box, const Parameter &parameter)
{
    const QString text = box.isEditable() ? box.currentText() : box.currentData().toString();
    return text.isEmpty() ? parameter.defaultValue : text.toStdString();
}

/// For a wide table, only the columns at both ends are offered, where labels and names stand.
Strings offeredFields(Strings fields)
{
    if (fields.size() > mostFieldsOffered)
        fields.erase(fields.begin() + mostFieldsOffered / 2, fields.end() - mostFieldsOffered / 2);
    return fields;
}

/// None if the file cannot be read, which the import will say.
Strings outputsOf(const std::string &backbone)
{
    try {
        return isOnnxFile(backbone) ? onnxOutputNames(backbone) : Strings();
    } catch (const std::exception &) {
        return {};
    }
}

Strings suggestionsFor(const std::string &key, const Preview &preview, const std::string &backbone)
{
    if (key == "output")
        return outputsOf(backbone);
    if (key == "backbone")
        return backboneNames();
    if (key == "sheet")
        return preview.sheets;
    if (key == "unlabelled")
        return {std::string(noneOption), "-1"};
    if (key == "encoding")
        return {"windows-1252", "macintosh", "utf-16le", "gb18030", "shift_jis"};
    Strings items;
    for (const DomainPreview &domain : preview.domains) {
        if (key == "domain" && preview.domains.size() > 1)
            items.push_back(domain.head.reading.at(key));
    }
    const bool optional = key == "labels" || key == "names" || key == "domains";
    if (optional)
        items.emplace_back(noneOption);
    if (optional || key == "features" || key == "ignore")
        items.append_range(offeredFields(preview.fields));
    return items;
}

/// What the reader chose, for each domain if that differs.
std::string chosenFor(const Parameter &parameter, const Preview &preview)
{
    const std::string &key = parameter.key;
    if (key == "output" || key == "size" || key == "crop")
        return key == "output" ? "the first"
               : key == "size" ? "its own, or 224"
                               : parameter.defaultValue;
    if (key == "backbone")
        return std::string(defaultBackbone);
    if (key == "domain")
        return "all";
    Strings values;
    for (const DomainPreview &domain : preview.domains) {
        const auto found = domain.head.reading.find(key);
        if (found != domain.head.reading.end() && !std::ranges::contains(values, found->second))
            values.push_back(found->second);
    }
    if (values.empty() && preview.fields.empty() && (key == "labels" || key == "domains"))
        return "as found";
    return joined(values);
}

} // namespace

ReadingForm::ReadingForm(QWidget *parent) : QWidget(parent), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setVerticalSpacing(4);
    for (const Parameter &parameter : readOptionsSchema().parameters) {
        if (!parameter.advanced)
            addField(parameter);
    }
}

void ReadingForm::addField(const Parameter &parameter)
{
    const Field field{&parameter, new QComboBox, new QWidget};
    field.box->setObjectName(qs(parameter.key));
    field.box->setAccessibleName(qs(parameter.label));
    field.box->setToolTip(plainToolTip(
        qs(fmt::format("{}\nOn the command line: {}=", parameter.help, parameter.key))));
    field.box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field.box->setMinimumContentsLength(14);
    const Strings choices =
        parameter.kind == ParameterKind::Flag ? Strings{"false", "true"} : parameter.choices;
    field.box->setEditable(choices.empty());
    field.box->setInsertPolicy(QComboBox::NoInsert);
    if (field.box->isEditable())
        field.box->setCompleter(nullptr);
    for (const std::string &choice : choices)
        field.box->addItem(qs(choice), qs(choice));
    connect(field.box, &QComboBox::currentTextChanged, this, &ReadingForm::edited);

    auto *row = new QHBoxLayout(field.row);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(field.box, 1);
    if (std::ranges::contains(pathOptions, parameter.key)) {
        auto *button = new QToolButton;
        button->setText(tr("…"));
        button->setToolTip(tr("Browse"));
        connect(button, &QToolButton::clicked, this, [this, field] { browse(field); });
        row->addWidget(button);
    }
    m_layout->addRow(qs(parameter.label), field.row);
    m_fields.push_back(field);
}

void ReadingForm::browse(const Field &field)
{
    const QString title = qs(field.parameter->label);
    const QString start = field.box->currentText();
    const QString path = field.parameter->key == "images"
                             ? QFileDialog::getExistingDirectory(this, title, start)
                             : QFileDialog::getOpenFileName(this, title, start);
    if (!path.isEmpty())
        field.box->setEditText(path);
}

Parameters ReadingForm::values() const
{
    Parameters values;
    for (const auto &[parameter, box, row] : m_fields)
        values[parameter->key] = valueOf(*box, *parameter);
    return readOptionsSchema().changed(values);
}

void ReadingForm::setValues(const Parameters &values)
{
    const QSignalBlocker quiet(this);
    for (const auto &[parameter, box, row] : m_fields) {
        const auto given = values.find(parameter->key);
        const QString text = given == values.end() ? "" : qs(given->second);
        if (box->isEditable())
            box->setEditText(text);
        else
            box->setCurrentIndex(std::max(box->findData(text), 0));
    }
}

void ReadingForm::adaptTo(const Preview &preview)
{
    const QSignalBlocker quiet(this);
    const std::string backbone = values()["backbone"];
    for (const auto &[parameter, box, row] : m_fields) {
        const bool isSet = valueOf(*box, *parameter) != parameter->defaultValue;
        m_layout->setRowVisible(row,
                                isSet || std::ranges::contains(preview.optionKeys, parameter->key)
                                    || (isOnnxFile(backbone)
                                        && std::ranges::contains(onnxOptionsSchema().parameters,
                                                                 parameter->key, &Parameter::key)));
        const QString chosen = isSet ? "" : qs(chosenFor(*parameter, preview));
        if (!box->isEditable()) {
            const QString first = qs(parameter->defaultValue);
            box->setItemText(0, chosen.isEmpty() ? first : first + " (" + chosen + ')');
            continue;
        }
        box->lineEdit()->setPlaceholderText(chosen);
        QStringList items{""};
        for (const std::string &item : suggestionsFor(parameter->key, preview, backbone))
            items << qs(item);
        // A field that is being edited keeps its suggestions, so that typing is not disturbed.
        if (!isSet || box->count() == 0 || (!box->hasFocus() && parameter->key != "domain")) {
            const QString typed = box->currentText();
            box->clear();
            box->addItems(items);
            box->setEditText(typed);
        }
    }
}

} // namespace shiftlab
