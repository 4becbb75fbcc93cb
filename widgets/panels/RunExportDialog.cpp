#include "widgets/panels/RunExportDialog.h"

#include "core/data/images/OnnxOptions.h"
#include "core/session/OnnxExport.h"
#include "core/session/RunExport.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"

#include <QApplication>
#include <QButtonGroup>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QVBoxLayout>

namespace shiftlab {

namespace {

constexpr auto usualFiles = names("model.onnx", "adapted.npz", "predictions.csv");

constexpr const char *featuresPython = R"python(import numpy as np

adapted = np.load("adapted.npz")
source, target = adapted["source"], adapted["target"]
labels, predictions = adapted["source_labels"], adapted["predictions"]
)python";

constexpr const char *predictionsPython = R"python(import pandas as pd

predictions = pd.read_csv("predictions.csv", index_col="row")
table = pd.read_csv("target.csv").join(predictions, rsuffix="_run")
)python";

bool canExport(const RunResult &run, const Path &file)
{
    try {
        requireExportable(run, file);
        return true;
    } catch (const InputError &) {
        return false;
    }
}

} // namespace

RunExportDialog::RunExportDialog(SharedRun run, Session session, QWidget *parent)
    : QDialog(parent),
      m_run(std::move(run)),
      m_session(std::move(session)),
      m_content(new QButtonGroup(this)),
      m_notice(plainLabel()),
      m_python(new QPlainTextEdit)
{
    setWindowTitle(tr("Export run %1").arg(m_run->id));
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        headingLabel(qs(fmt::format("{}, {}", describe(*m_run), m_run->spec.task.title()))));
    const auto addChoice = [&](Content content, const char *name, const QString &text) {
        auto *button = new QRadioButton(text);
        button->setObjectName(name);
        button->setEnabled(content == PredictionFile || canExport(*m_run, usualFiles.at(content)));
        m_content->addButton(button, content);
        button->setChecked(button->isEnabled() && m_content->checkedId() < 0);
        layout->addWidget(button);
    };
    addChoice(ModelFile, "model", tr("The &model, as one ONNX file for your own service"));
    addChoice(FeatureFile, "features",
              tr("The adapted &features of both domains: NPZ, CSV, Parquet or MAT"));
    addChoice(PredictionFile, "predictions", tr("The &predictions for the target, as CSV"));

    m_notice->setObjectName("notice");
    m_python->setObjectName("python");
    m_python->setAccessibleName(tr("Python that uses the file"));
    m_python->setReadOnly(true);
    m_python->setTabChangesFocus(true);
    m_python->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_python->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *copy = buttons->addButton(tr("&Copy the Python"), QDialogButtonBox::ResetRole);
    QPushButton *save = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    save->setObjectName("export");
    layout->addSpacing(fontMetrics().height() / 2);
    layout->addWidget(m_notice);
    layout->addWidget(m_python, 1);
    layout->addWidget(buttons);
    save->setDefault(true);
    resize(92 * m_python->fontMetrics().averageCharWidth(), 30 * fontMetrics().height());

    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_python->toPlainText()); });
    connect(m_content, &QButtonGroup::idToggled, this, &RunExportDialog::describeChoice);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    describeChoice();
}

void RunExportDialog::describeChoice()
{
    const int content = m_content->checkedId();
    if (content == PredictionFile) {
        m_notice->setText(
            tr("The file holds each target row's number and name, and none of its features."));
        m_python->setPlainText(predictionsPython);
        return;
    }
    const std::string file(usualFiles.at(content));
    const std::string notice = exportNotice(*m_run, file);
    m_notice->setText(notice.empty() ? tr("The file holds no row of your data.")
                                     : tr("The file %1.").arg(qs(notice)));
    try {
        m_python->setPlainText(content == ModelFile ? qs(pythonFor(*m_run, m_session, file))
                                                    : featuresPython);
    } catch (const std::exception &error) {
        m_python->setPlainText("# " + qs(messageOf(error)));
    }
}

void RunExportDialog::accept()
{
    const int content = m_content->checkedId();
    const QString csv = tr("CSV tables (*.csv)");
    const std::array<QStringList, 3> filters{
        {{tr("ONNX models (*.onnx)")},
         {tr("NumPy arrays (*.npz)"), csv, tr("Parquet tables (*.parquet)"),
          tr("MATLAB files (*.mat)")},
         {csv}}};
    const Path file = askSavePath(*this, windowTitle(), qs(Path(usualFiles.at(content)).stem()),
                                  filters.at(content));
    if (file.empty())
        return;
    // The notice was for the chosen content, so the name must not ask for another.
    if (content != PredictionFile && isOnnxFile(file.string()) != (content == ModelFile)) {
        m_content->button(ModelFile + FeatureFile - content)->click();
        return;
    }
    if (content == PredictionFile)
        Q_EMIT predictionsFileChosen(file);
    else
        Q_EMIT runFileChosen(file);
    QDialog::accept();
}

} // namespace shiftlab
