#include "app/gui/MainWindow.h"

#include "app/gui/DataActions.h"
#include "app/gui/DatasetActions.h"
#include "app/gui/EditActions.h"
#include "app/gui/LabelActions.h"
#include "app/gui/NameActions.h"
#include "app/gui/RunActions.h"
#include "app/gui/SessionActions.h"
#include "app/gui/StudyActions.h"
#include "app/gui/ViewTabs.h"
#include "core/analysis/Verdict.h"
#include "core/base/Version.h"
#include "core/data/Example.h"
#include "core/session/Envelope.h"
#include "core/session/SessionFile.h"
#include "widgets/panels/DatasetPanel.h"
#include "widgets/panels/DeviceButton.h"
#include "widgets/panels/ExperimentPanel.h"
#include "widgets/panels/ManualDialog.h"
#include "widgets/panels/MessageBar.h"
#include "widgets/panels/MethodPanel.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/panels/QueuePanel.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/panels/WelcomePage.h"
#include "widgets/panels/browser/DatasetBrowser.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFile>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace shiftlab {
namespace {

/// Widgets one above the other; `stretched` takes the spare height.
QWidget *column(const QList<QWidget *> &widgets, const QWidget *stretched, int margin, int spacing)
{
    auto *container = new QWidget;
    auto *layout = new QVBoxLayout(container);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (QWidget *widget : widgets)
        layout->addWidget(widget, widget == stretched ? 1 : 0);
    if (!stretched)
        layout->addStretch(1);
    return container;
}

bool isSessionFile(const QString &path)
{
    QFile file(path);
    return path.endsWith(qs(sessionExtension))
           || (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               && startsAsSession(file.read(envelopeHeaderSize).toStdString()));
}

QStringList localFilesIn(const QMimeData &mime)
{
    QStringList files;
    for (const QUrl &url : mime.urls()) {
        if (url.isLocalFile())
            files << url.toLocalFile();
    }
    return files;
}

} // namespace

MainWindow::MainWindow()
{
    applyTheme();
    m_datasets = new DatasetPanel(document());
    m_tabs = new ViewTabs(m_workbench);
    setWindowIcon(QIcon(":/icons/shiftlab.svg"));
    setAcceptDrops(true);
    buildMenus();
    buildToolBar();
    buildCentre();
    buildStatusBar();

    connect(&m_workbench, &Workbench::news, statusBar(),
            [this](const QString &text) { statusBar()->showMessage(text); });
    connect(m_datasets, &DatasetPanel::currentChanged, this,
            [this] { m_tabs->browser().browse(m_datasets->currentName()); });
    connect(m_datasets, &DatasetPanel::browseRequested, this, [this] { m_tabs->showTab("data"); });
    connect(m_data.get(), &DataActions::rowsSelected, this, [this](const std::string &dataset) {
        m_datasets->setCurrent(dataset);
        m_tabs->showTab("data");
    });
    connect(m_runs.get(), &RunActions::started, this, [this] {
        showTaskOfNewRuns();
        if (m_tabs->currentId() == "data" || m_tabs->currentId() == "results")
            m_tabs->showOutcome();
    });
    const auto enableActions = [this] {
        for (const char *name : {"save", "save-as", "save-with-data", "run", "export-view",
                                 "export-report", "save-study"})
            action(name)->setEnabled(!document().isEmpty());
    };
    connect(&document(), &Document::datasetsChanged, this, enableActions);
    enableActions();
    connect(&document(), &Document::statusChanged, this, &MainWindow::updateTitle);
    updateTitle();
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1360, 840).boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow()
{
    delete takeCentralWidget(); // The panels go before the document that they watch.
}

void MainWindow::openExample()
{
    m_sessions->leaveSession([this] {
        document().replace({}, {});
        m_data->import({{exampleSource}, {exampleInbox}}, [this](const Strings &) {
            Plan plan = document().plan();
            plan.methods.push_back({"ils"});
            document().setPlan(std::move(plan));
            m_runs->runPlan();
            m_tabs->showTab("verdict");
        });
    });
}

void MainWindow::openFiles(const QStringList &files)
{
    if (files.size() == 1 && isSessionFile(files.front()))
        m_sessions->open(pathOf(files.front()));
    else
        m_data->importFiles(files);
}

bool MainWindow::isBusy() const
{
    return m_sessions->opening().isRunning() || m_sessions->saver().job().isRunning()
           || m_runs->replaying().isRunning() || m_workbench.exports.isBusy()
           || m_workbench.dataJobs.isBusy() || m_workbench.queue.isBusy() || m_tabs->isBusy();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_mayClose);
    if (m_mayClose) {
        QSettings().setValue("geometry", saveGeometry());
        return;
    }
    if (m_workbench.exports.isBusy()) {
        connect(&m_workbench.exports, &JobQueue::idle, this, &QWidget::close,
                Qt::ConnectionType(Qt::UniqueConnection | Qt::SingleShotConnection));
        return;
    }
    m_sessions->leaveSession([this] {
        m_mayClose = true;
        m_sessions->saver().autosaver().finish();
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!localFilesIn(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // Later, so that a dialog does not hold up the program that the files were dragged from.
    QTimer::singleShot(0, this,
                       [this, files = localFilesIn(*event->mimeData())] { openFiles(files); });
}

void MainWindow::showTaskOfNewRuns()
{
    if (!m_workbench.queue.isBusy())
        return;
    const Task started = withoutLabels(m_workbench.queue.runs().back().spec.task);
    const std::vector<Task> &planned = document().plan().tasks;
    if (!std::ranges::contains(planned, started))
        document().showTask(started);
    else if (!std::ranges::contains(planned, document().shownTask(document().kind())))
        document().showTask(document().task());
}

void MainWindow::buildMenus()
{
    QMenu &file = *menuBar()->addMenu(tr("&File"));
    m_sessions = std::make_unique<SessionActions>(m_workbench, file);
    file.addSeparator();
    addMenuAction(file,
                  {"example",
                   tr("Run the &example"),
                   {},
                   "example",
                   tr("Learn from printed letters, and read unlabelled sketches.")},
                  this, [this] { openExample(); });
    file.addSeparator();
    addMenuAction(file, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, this, [this] { close(); });

    m_edits = std::make_unique<EditActions>(m_workbench, m_tabs->results(),
                                            *menuBar()->addMenu(tr("&Edit")));
    QMenu &data = *menuBar()->addMenu(tr("&Data"));
    m_data = std::make_unique<DataActions>(m_workbench, data);
    m_datasetActions = std::make_unique<DatasetActions>(m_workbench, *m_data, *m_datasets, data);
    m_names = std::make_unique<NameActions>(m_workbench, *m_datasets, data);
    QMenu &experiment = *menuBar()->addMenu(tr("E&xperiment"));
    m_runs = std::make_unique<RunActions>(m_workbench, m_tabs->results(), experiment);
    m_studies =
        std::make_unique<StudyActions>(m_workbench, *m_sessions, *m_data, *m_runs, experiment);
    m_labels = std::make_unique<LabelActions>(m_workbench, *m_tabs, *m_runs, data);
    m_tabs->fillMenu(*menuBar()->addMenu(tr("&View")));
    buildHelpMenu(*menuBar()->addMenu(tr("&Help")));
}

void MainWindow::buildHelpMenu(QMenu &menu)
{
    addMenuAction(
        menu, {"help", tr("&Help on this tab"), QKeySequence::HelpContents, "help"}, this,
        [this] { showManual(document().isEmpty() ? "window.md" : m_tabs->manualPage()); });
    addMenuAction(menu,
                  {"tutorial",
                   tr("Tutorial: a target without &labels"),
                   {},
                   "help",
                   tr("From two files to a model, in ten minutes.")},
                  this, [this] { showManual("tutorial-labels.md"); });
    addMenuAction(menu, {"", tr("Tutorial: a comparison for a &paper")}, this,
                  [this] { showManual("tutorial-paper.md"); });
    menu.addSeparator();
    addMenuAction(menu, {"about", tr("&About Shiftlab")}, this, [this] { showAbout(); });
}

void MainWindow::showManual(const QString &page)
{
    auto *manual = findChild<ManualDialog *>();
    manual = manual ? manual : new ManualDialog(this);
    manual->showPage(page);
    manual->raise();
}

void MainWindow::buildToolBar()
{
    QToolBar *bar = addToolBar(tr("Main"));
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->toggleViewAction()->setVisible(false);
    bar->addActions({action("import"), action("import-folder"), action("open"), action("save")});
    bar->addSeparator();
    bar->addActions({action("run"), action("stop")});
    bar->addSeparator();
    bar->addAction(action("export-view"));
    auto *space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(space);
    bar->addAction(action("help"));
    action("help")->setIconText(tr("Help"));
    auto *run = qobject_cast<QToolButton *>(bar->widgetForAction(action("run")));
    run->setAutoRaise(false);
    makePrimary(*run);
    action("import-folder")->setIconText(tr("Import pictures"));
}

void MainWindow::buildCentre()
{
    QList<QAction *> beginnings{action("import"),     action("import-folder"), action("example"),
                                action("benchmarks"), action("open"),          action("tutorial")};
    auto *welcome = new WelcomePage(beginnings);
    const auto listRecent = [welcome] { welcome->setRecentFiles(RecentFiles::list()); };
    connect(&m_sessions->recentFiles(), &RecentFiles::changed, welcome, listRecent);
    connect(welcome, &WelcomePage::recentFileChosen, &m_sessions->recentFiles(),
            &RecentFiles::chosen);
    listRecent();

    auto *pages = new QStackedWidget;
    pages->addWidget(welcome);
    pages->addWidget(buildWorkArea());
    connect(&document(), &Document::datasetsChanged, pages,
            [this, pages] { pages->setCurrentIndex(document().isEmpty() ? 0 : 1); });

    auto *messages = new MessageBar(errorColour);
    messages->setObjectName("problems");
    connect(&m_workbench, &Workbench::problem, messages, &MessageBar::showMessage);
    auto *offers = new OfferBar;
    connect(&m_workbench, &Workbench::offer, offers, &OfferBar::present);
    setCentralWidget(column({messages, offers, pages}, pages, 0, 0));
}

void MainWindow::buildStatusBar()
{
    Job *saving = &m_sessions->saver().job();
    for (Job *job : {&m_workbench.dataJobs.job(), &m_workbench.exports.job(),
                     &m_sessions->opening(), saving, &m_runs->replaying()}) {
        auto *row = new ProgressRow;
        statusBar()->addPermanentWidget(row, 1);
        statusBar()->setMinimumHeight(row->sizeHint().height() + 6);
        // A save may be past stopping, and then the document must learn of it.
        row->follow(*job, job == saving ? &Job::requestStop : &Job::abandon);
    }
    auto *device = new DeviceButton;
    statusBar()->addPermanentWidget(device);
    connect(device, &DeviceButton::problem, &m_workbench, &Workbench::problem);
}

QWidget *MainWindow::buildWorkArea()
{
    auto *setUp = new QScrollArea;
    setUp->setWidget(
        column({m_datasets, new ExperimentPanel(document()), new MethodPanel(document())}, nullptr,
               12, 12));
    setUp->setWidgetResizable(true);
    setUp->setFrameShape(QFrame::NoFrame);

    auto *splitter = new QSplitter;
    splitter->addWidget(setUp);
    splitter->addWidget(column({m_tabs, new QueuePanel(m_workbench.queue)}, m_tabs, 0, 0));
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({fontMetrics().horizontalAdvance("Deep source only") * 3 - 6, 900});
    return splitter;
}

QAction *MainWindow::action(const char *name) const
{
    return menuBar()->findChild<QAction *>(name);
}

void MainWindow::showAbout()
{
    QMessageBox::about(this, tr("About Shiftlab"),
                       tr("<h3>Shiftlab %1</h3><p>A workbench for domain adaptation.</p><p>F1 "
                          "opens the manual, and "
                          "<tt>shiftlab-cli</tt> runs the same experiments from a "
                          "terminal.</p>")
                           .arg(QApplication::applicationVersion()));
}

void MainWindow::updateTitle()
{
    const Path &file = document().file();
    setWindowTitle((file.empty() ? tr("Untitled") : qs(file.stem())) + "[*] – Shiftlab");
    setWindowModified(document().isModified());
}

void prepareApplication()
{
    QApplication::setOrganizationName("shiftlab");
    QApplication::setApplicationName("shiftlab");
    QApplication::setApplicationVersion(QString::fromUtf8(version()));
    QApplication::setDesktopFileName("shiftlab");
}

} // namespace shiftlab
