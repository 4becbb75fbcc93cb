#include "widgets/views/common/FigureDialog.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"
#include "widgets/views/common/FigureView.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace shiftlab {

namespace {

constexpr std::array columnWidths{PageFormat::oneColumn, PageFormat::twoColumns};

QDoubleSpinBox *measureBox(const char *name, const QString &unit, double least, double most)
{
    auto *box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setSuffix(' ' + unit);
    box->setDecimals(unit == "cm" ? 2 : 1);
    box->setRange(least, most);
    box->setSingleStep(0.5);
    box->setKeyboardTracking(false);
    return box;
}

} // namespace

FigureDialog::FigureDialog(FigureView &view, QWidget *parent)
    : QDialog(parent),
      m_view(view),
      m_columns(new QComboBox),
      m_width(measureBox("width", "cm", PageFormat::shortestSide, PageFormat::longestSide)),
      m_fitsHeight(new QCheckBox(tr("Height to fit"))),
      m_height(measureBox("height", "cm", PageFormat::shortestSide, PageFormat::longestSide)),
      m_fontSize(
          measureBox("font-size", "pt", PageFormat::smallestFontSize, PageFormat::largestFontSize)),
      m_resolution(new QSpinBox),
      m_white(new QCheckBox(tr("White background"))),
      m_caption(new QCheckBox(tr("Caption"))),
      m_preview(new QLabel),
      m_facts(hintLabel())
{
    setWindowTitle(tr("Export the figure"));
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setBackgroundRole(QPalette::Mid);
    m_preview->setAutoFillBackground(true);
    m_facts->setObjectName("facts");

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText(tr("Save…"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_drawing, &Job::failed, m_facts, &QLabel::setText);

    auto *grid = new QGridLayout(this);
    grid->setSpacing(14);
    grid->addWidget(m_preview, 0, 0, 2, 1);
    grid->addWidget(buildForm(), 0, 1);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);
    resize(1000, 620);
}

QWidget *FigureDialog::buildForm()
{
    m_columns->setObjectName("columns");
    m_columns->addItems({tr("One column"), tr("Two columns"), tr("Another width")});
    m_resolution->setRange(72, 1200);
    m_resolution->setSingleStep(150);
    m_resolution->setSuffix(tr(" dpi"));
    m_white->setObjectName("white");

    const auto followWidth = [this] {
        const QSignalBlocker quiet(m_columns);
        m_columns->setCurrentIndex(
            int(std::ranges::find(columnWidths, m_width->value()) - columnWidths.begin()));
    };
    const PageFormat usual;
    const QSettings settings;
    m_width->setValue(settings.value("figure/width", usual.width).toDouble());
    m_fontSize->setValue(settings.value("figure/font-size", usual.fontSize).toDouble());
    m_resolution->setValue(settings.value("figure/resolution", usual.dotsPerInch).toInt());
    m_caption->setChecked(settings.value("figure/caption", usual.hasCaption).toBool());
    m_white->setChecked(usual.isWhite);
    m_fitsHeight->setChecked(true);
    m_height->setEnabled(false);
    followWidth();

    connect(m_width, &QDoubleSpinBox::valueChanged, this, followWidth);
    connect(m_columns, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index < std::ssize(columnWidths))
            m_width->setValue(columnWidths[index]);
    });
    connect(m_fitsHeight, &QCheckBox::toggled, m_height, &QWidget::setDisabled);
    for (const QDoubleSpinBox *box : {m_width, m_height, m_fontSize})
        connect(box, &QDoubleSpinBox::valueChanged, &m_drawSoon, &Debounce::request);
    for (const QCheckBox *box : {m_fitsHeight, m_white, m_caption})
        connect(box, &QCheckBox::toggled, &m_drawSoon, &Debounce::request);

    auto *fields = new QWidget;
    fields->setFixedWidth(15 * fontMetrics().height());
    auto *form = new QFormLayout(fields);
    form->setContentsMargins({});
    form->addRow(tr("Size"), m_columns);
    form->addRow(tr("Width"), m_width);
    form->addRow(tr("Height"), m_height);
    form->addRow(QString(), m_fitsHeight);
    form->addRow(tr("Font size"), m_fontSize);
    form->addRow(tr("PNG"), m_resolution);
    form->addRow(QString(), m_white);
    form->addRow(QString(), m_caption);
    form->addRow(m_facts);
    return fields;
}

PageFormat FigureDialog::format() const
{
    return {m_width->value(),
            m_fitsHeight->isChecked() ? std::nullopt : std::optional(m_height->value()),
            m_fontSize->value(),
            m_resolution->value(),
            m_white->isChecked(),
            m_caption->isChecked()};
}

void FigureDialog::accept()
{
    QSettings settings;
    settings.setValue("figure/width", m_width->value());
    settings.setValue("figure/font-size", m_fontSize->value());
    settings.setValue("figure/resolution", m_resolution->value());
    settings.setValue("figure/caption", m_caption->isChecked());
    QDialog::accept();
}

void FigureDialog::resizeEvent(QResizeEvent * /*event*/)
{
    m_drawSoon.request();
}

void FigureDialog::drawPreview()
{
    try {
        const Printout printout = m_view.printout(format());
        const QSignalBlocker quiet(m_height);
        m_height->setValue(printout.centimetres().height());
        const QSize bounds = m_preview->size().shrunkBy({16, 16, 16, 16}) * devicePixelRatio();
        m_drawing.start(
            [printout, bounds](JobContext &) { return printout.preview(bounds); },
            [this, printout](std::pair<QImage, FigureMap> drawn) {
                auto &[image, map] = drawn;
                image.setDevicePixelRatio(devicePixelRatio());
                m_preview->setPixmap(QPixmap::fromImage(image));
                QString facts = tr("The smallest text is %1 pt.")
                                    .arg(printout.pointsOf(map.smallestLettering), 0, 'f', 1);
                if (!map.shortened.isEmpty())
                    facts += tr(" Some text is shortened, such as “%1”. Make the figure larger, or "
                                "show fewer runs.")
                                 .arg(map.shortened.front());
                m_facts->setText(facts
                                 + tr("\n\nSave it as PDF, SVG or PNG, or its numbers as CSV."));
            },
            1);
    } catch (const InputError &error) {
        m_facts->setText(error.what());
    }
}

} // namespace shiftlab
