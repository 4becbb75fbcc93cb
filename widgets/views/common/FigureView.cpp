#include "widgets/views/common/FigureView.h"

#include "core/analysis/Comparison.h"
#include "core/base/Csv.h"
#include "core/base/Threads.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/RunPicker.h"
#include "widgets/views/common/TaskPicker.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QEvent>
#include <QEventLoop>
#include <QLabel>
#include <QProgressBar>
#include <QSlider>

#include <future>
#include <thread>

namespace shiftlab {
namespace {

constexpr int progressSteps = 1000;

/// On another thread, while the window goes on painting but takes no input.
void waitFor(const std::function<void()> &work)
{
    QEventLoop loop;
    std::packaged_task task(work);
    const std::jthread thread([&] {
        const ThreadBudget budget(coreCount());
        task();
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    task.get_future().get();
}

} // namespace

Content Content::saying(const QString &notice)
{
    return {.figure = messageFigure(notice), .notice = notice};
}

FigureView::FigureView(Document &document, std::string id, QString title)
    : m_document(document),
      m_id(std::move(id)),
      m_title(std::move(title)),
      m_controls(new Controls),
      m_figure(new FigureWidget),
      m_openGlNotice(
          hintLabel(tr("OpenGL 3.2 is missing, so large figures are drawn more slowly.")))
{
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(m_controls);
    rows->addWidget(m_openGlNotice);
    rows->addWidget(m_figure, 1);
    m_openGlNotice->setMargin(4);
    m_openGlNotice->hide();

    connect(m_figure, &FigureWidget::frameShown, this,
            [this] { m_openGlNotice->setVisible(!m_figure->frame().usedOpenGl); });
    connect(m_controls, &Controls::changed, this, [this](const std::string &key) {
        invalidate(m_controls->findChild<QSlider *>(qs(key)) != nullptr);
    });
    connect(&m_cache, &ViewCache::changed, this, [this] { invalidate(); });
    connect(&document, &Document::datasetsChanged, &m_cache, &ViewCache::forgetProblems);
    for (const auto signal : {&Document::datasetsChanged, &Document::planChanged,
                              &Document::runsChanged, &Document::shownTaskChanged}) {
        connect(&document, signal, this, [this] { invalidate(); });
    }
    connect(&document, &Document::aboutToSave, this, &FigureView::save);
    connect(&document, &Document::replaced, this, &FigureView::restore);
}

void FigureView::addPickers(const KindInfo *kind)
{
    m_taskPicker = new TaskPicker(m_document, kind);
    m_runPicker = new RunPicker(m_document);
    m_controls->add(m_taskPicker);
    m_controls->add(m_runPicker);
    connect(m_runPicker, &RunPicker::changed, m_controls,
            [this] { Q_EMIT m_controls->changed("runs"); });
}

FigureView::Picked FigureView::pick(const std::function<bool(const RunResult &)> &isOffered)
{
    Task task = m_taskPicker->refresh();
    std::vector<SharedRun> runs = runsOfTask(m_document.session().runs, task);
    std::erase_if(runs, [&](const SharedRun &run) {
        return isOffered ? !isOffered(*run) : run->status != RunStatus::Done;
    });
    m_runPicker->show();
    return {std::move(task), m_runPicker->tickedAmong(std::move(runs))};
}

void FigureView::hidePickers(bool ofTaskToo)
{
    m_runPicker->hide();
    if (ofTaskToo)
        m_taskPicker->hide();
}

void FigureView::addProgress()
{
    m_progress = new QProgressBar;
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(80, 10);
    m_controls->addSpace();
    m_controls->add(m_progress);
    m_cancel = m_controls->addButton("cancel-view", {}, tr("Stop or resume computing this view"));
    connect(&m_cache.job(), &Job::progressed, this, [this](const Progress &progress) {
        m_progress->setMaximum(progressSteps);
        m_progress->setValue(int(progress.fraction * progressSteps));
    });
    connect(m_cancel, &QAbstractButton::clicked, this, [this] {
        if (m_cache.isPaused())
            m_cache.resume();
        else
            m_cache.pause();
        invalidate();
    });
    showProgress();
}

void FigureView::showProgress()
{
    if (!m_progress)
        return;
    const bool running = m_cache.job().isRunning();
    if (!running)
        m_progress->setRange(0, 0);
    m_progress->setVisible(running);
    m_cancel->setVisible(!m_cache.isComplete());
    m_cancel->setText(m_cache.isPaused() ? tr("Resume") : tr("Cancel"));
}

bool FigureView::isBusy() const
{
    return m_refreshSoon.isActive() || m_cache.job().isRunning() || m_figure->isBusy();
}

void FigureView::invalidate(bool moving)
{
    m_moving |= moving;
    if (isVisible())
        m_refreshSoon.request();
}

bool FigureView::event(QEvent *event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange)
        invalidate();
    return View::event(event);
}

void FigureView::refresh()
{
    m_refreshSoon.stop();
    m_cache.beginPass();
    m_content = compose();
    m_cache.endPass();
    m_figure->setFigure(m_content.figure, std::exchange(m_moving, false));
    showProgress();
}

Content FigureView::contentIn(const FigureStyle &style)
{
    refresh();
    if (!m_cache.isComplete())
        throw InputError("the {} view is not finished, so it cannot be exported yet", m_id);
    if (!m_content.data)
        throw InputError("the {} view has nothing to export. {}", m_id,
                         m_content.notice.toStdString());
    const FigureStyleScope scope(style);
    return compose();
}

Printout FigureView::printout(const PageFormat &format)
{
    const FigureStyle style = format.isWhite ? FigureStyle::onWhite() : FigureStyle::current();
    const Content content = contentIn(style);
    return {content.figure, {style, m_figure->cameras()}, content.shape, format};
}

void FigureView::exportOnPaper(const Path &file, const PageFormat &format)
{
    write(file, printout(format));
}

void FigureView::exportTo(const Path &file, QSize size)
{
    const FigureStyle style = FigureStyle::onWhite();
    const Figure figure = contentIn(style).figure;
    write(file, {figure,
                 {style, m_figure->cameras()},
                 size.isValid() ? size : m_figure->size(),
                 m_figure->size()});
}

void FigureView::write(const Path &file, const Printout &printout)
{
    waitFor([&, data = m_content.data] {
        if (lowerCase(file.extension().string()) == ".csv")
            writeCsv(file, data());
        else
            printout.save(file);
    });
}

void FigureView::writeCsv(const Path &file, const DataTable &table) const
{
    std::string text;
    for (const Strings &row : table)
        text += csvLine(row);
    writeFileAtomically(file, {text});
}

void FigureView::save()
{
    ViewState state{.settings = m_controls->settings()};
    saveSettings(state.settings);
    if (m_runPicker)
        m_runPicker->save(state.settings);
    for (const auto &[name, camera] : m_figure->cameras())
        state.cameras[name] = {camera.yaw, camera.pitch, camera.zoom, camera.pan.x(),
                               camera.pan.y()};
    m_cache.save(state);
    m_document.setViewState(m_id, std::move(state));
}

void FigureView::restore()
{
    ViewState state = m_document.viewState(m_id);
    m_controls->setSettings(state.settings);
    if (m_runPicker)
        m_runPicker->restore(state.settings);
    m_cache.restore(state);
    restoreSettings(state.settings);
    Cameras cameras;
    for (const auto &[name, values] : state.cameras) {
        if (values.size() == 5)
            cameras[name] = {values[0], values[1], values[2], {values[3], values[4]}};
    }
    m_figure->setCameras(std::move(cameras));
    invalidate();
}

} // namespace shiftlab
