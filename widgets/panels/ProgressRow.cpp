#include "widgets/panels/ProgressRow.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace shiftlab {
namespace {

constexpr int barSteps = 1000;

} // namespace

ProgressRow::ProgressRow(QWidget *parent)
    : QWidget(parent), m_title(plainLabel()), m_bar(new QProgressBar), m_detail(hintLabel())
{
    for (QLabel *label : {m_title, m_detail}) {
        label->setWordWrap(false);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(10);
    auto *cancel = new QToolButton;
    cancel->setObjectName("cancel");
    cancel->setIcon(themedIcon("close"));
    cancel->setToolTip(tr("Cancel"));
    cancel->setAutoRaise(true);
    connect(cancel, &QToolButton::clicked, this, &ProgressRow::cancelRequested);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 0, 6, 0);
    layout->addWidget(m_title, 5);
    layout->addWidget(m_bar, 2);
    layout->addWidget(m_detail, 3);
    layout->addWidget(cancel);
}

void ProgressRow::display(const QString &title, const Progress &progress,
                          std::optional<double> secondsLeft)
{
    m_title->setText(
        m_title->fontMetrics().elidedText(title, Qt::ElideMiddle, std::max(m_title->width(), 200)));
    m_bar->setMaximum(barSteps);
    m_bar->setValue(int(barSteps * progress.fraction));
    Strings details{progress.activity, secondsLeft ? formatDuration(*secondsLeft) + " left" : ""};
    std::erase(details, "");
    m_detail->setText(qs(joined(details)));
}

void ProgressRow::follow(Job &job, void (Job::*cancel)())
{
    setVisible(job.isRunning());
    connect(this, &ProgressRow::cancelRequested, &job, cancel);
    connect(&job, &Job::runningChanged, this, [this](bool running) {
        m_stopwatch = {};
        display({}, {}, {});
        setVisible(running);
    });
    connect(&job, &Job::progressed, this, [this](const Progress &progress) {
        if (progress.fraction == 0)
            m_stopwatch = {};
        display(qs(progress.activity), {progress.fraction},
                m_stopwatch.secondsLeft(progress.fraction));
        if (progress.fraction == 0)
            m_bar->setMaximum(0); // Busy, for a time unknown.
    });
}

} // namespace shiftlab
