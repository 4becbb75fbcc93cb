#include "app/gui/StudyActions.h"

#include "app/gui/DataActions.h"
#include "app/gui/RunActions.h"
#include "app/gui/SessionActions.h"
#include "core/session/Report.h"
#include "core/session/Study.h"
#include "widgets/style/PlainText.h"

#include <QMenu>

namespace shiftlab {
namespace {

const char *const studyFilter = "Experiment files (*.toml)";

} // namespace

StudyActions::StudyActions(Workbench &workbench, SessionActions &sessions, DataActions &data,
                           RunActions &runs, QMenu &menu)
    : m_workbench(workbench), m_sessions(sessions), m_data(data), m_runs(runs)
{
    addMenuAction(
        menu, {"export-report", tr("Export a report or &table…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E},
        this, [this] {
            m_workbench.exportFile("report",
                                   {"HTML report (*.html)", "CSV table (*.csv)",
                                    "Markdown table (*.md)", "LaTeX table (*.tex)"},
                                   [session = m_workbench.document.session()](const Path &file) {
                                       return reportFor(session, file);
                                   });
        });
    menu.addSeparator();
    QMenu *presets = menu.addMenu(tr("Run a standard stud&y"));
    connect(presets, &QMenu::aboutToShow, this, [this, presets] {
        presets->clear();
        m_workbench.attempt([&] {
            for (const auto &[name, study] : studyPresets())
                presets->addAction(qs(study.title), this, [this, study] { start(study); });
        });
    });
    addMenuAction(menu, {"open-study", tr("Run an experiment &file…")}, this, [this] {
        if (const Path file = askOpenPath(m_workbench.window, FileKind::Work,
                                          tr("Run an experiment file"), studyFilter);
            !file.empty())
            open(file);
    });
    addMenuAction(
        menu, {"save-study", tr("Save this set-up as an &experiment file…")}, this, [this] {
            m_workbench.exportFile("study", {studyFilter},
                                   [session = m_workbench.document.session()](const Path &file) {
                                       return studyText(session, file.parent_path());
                                   });
        });
}

void StudyActions::open(const Path &file)
{
    m_workbench.attempt([&] { start(readStudy(file)); });
}

void StudyActions::start(const Study &study)
{
    const auto run = [this, study](const Strings &datasetNames) {
        if (m_workbench.attempt([&] { m_workbench.document.setPlan(study.planFor(datasetNames)); }))
            m_runs.runPlan();
    };
    m_sessions.leaveSession([this, study, run] {
        m_workbench.document.replace({}, {});
        m_data.importFetched([study](RunContext &context) { return study.origins(context); }, run);
    });
}

} // namespace shiftlab
