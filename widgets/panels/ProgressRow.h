#pragma once

#include "widgets/jobs/Job.h"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace shiftlab {

/// One line for work under way: what it is, a bar, the time left, and a button to cancel.
class ProgressRow : public QWidget
{
    Q_OBJECT

public:
    explicit ProgressRow(QWidget *parent = nullptr);

    void display(const QString &title, const Progress &progress, std::optional<double> secondsLeft);

    /// Shows the job's progress while it runs, and cancels it on request.
    void follow(Job &job, void (Job::*cancel)() = &Job::abandon);

Q_SIGNALS:
    void cancelRequested();

private:
    QLabel *m_title;
    QProgressBar *m_bar;
    QLabel *m_detail;
    Stopwatch m_stopwatch;
};

} // namespace shiftlab
