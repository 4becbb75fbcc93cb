#include "widgets/views/transfer/HierarchyView.h"

#include "core/data/Origin.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/session/Links.h"
#include "widgets/document/Document.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"
#include "widgets/views/common/Controls.h"
#include "widgets/views/transfer/HierarchyTree.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QPushButton>
#include <QSpinBox>

namespace shiftlab {
namespace {

class TableChange final : public QUndoCommand
{
public:
    TableChange(std::function<void(const std::string &)> set, std::string before, std::string after)
        : m_set(std::move(set)), m_before(std::move(before)), m_after(std::move(after))
    {
    }

    void undo() override { m_set(m_before); }
    void redo() override { m_set(m_after); }

private:
    std::function<void(const std::string &)> m_set;
    std::string m_before;
    std::string m_after;
};

/// Those of the latest finished run on the plan's source, or nothing.
std::string groupsOfLastRun(const Document &document)
{
    for (const SharedRun &run : document.session().runs | std::views::reverse) {
        if (const auto *outcome = run->outcomeAs<Transferred>();
            outcome && run->spec.task.source() == document.task().source())
            return outcome->hierarchy;
    }
    return {};
}

} // namespace

HierarchyView::HierarchyView(Document &document)
    : m_document(document),
      m_controls(new Controls),
      m_tree(new HierarchyTree),
      m_summary(hintLabel()),
      m_problem(new ProblemLabel),
      m_groups(new QSpinBox)
{
    auto *start = new QPushButton(tr("Set up a transfer experiment"));
    m_start = start;
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(m_controls);
    rows->addWidget(m_summary);
    rows->addWidget(m_problem);
    rows->addWidget(start, 1, Qt::AlignHCenter | Qt::AlignTop);
    rows->addWidget(m_tree, 1);
    m_summary->setMargin(6);
    m_problem->setMargin(6);
    addControls();

    connect(start, &QPushButton::clicked, this, [this] { m_document.setKind(Transfer::info()); });
    connect(m_tree, &HierarchyTree::edited, this, [this](const Hierarchy &hierarchy) {
        change([hierarchy](JobContext &) { return hierarchy.csv(); });
    });
    connect(&m_reading, &Job::failed, this, [this](const QString &message) {
        m_tree->setClasses({}, nullptr);
        m_summary->setText(tr("Import another hierarchy, or clear this one."));
        m_problem->report(message);
    });
    connect(&m_changing, &Job::failed, m_problem, &ProblemLabel::report);
    connect(&document, &Document::planChanged, this, &HierarchyView::followPlan);
    for (const auto signal :
         {&Document::planChanged, &Document::datasetsChanged, &Document::runsChanged})
        connect(&document, signal, &m_refreshSoon, &Debounce::request);
    connect(&document, &Document::aboutToSave, this,
            [this] { m_document.setViewState(id(), {.settings = {{"table", m_table}}}); });
    connect(&document, &Document::replaced, this, [this] {
        m_changing.abandon();
        m_undo.clear();
        m_planIsTransfer = &m_document.kind() == &Transfer::info();
        m_table = m_document.viewState(id()).settings["table"];
        followPlan();
    });
}

void HierarchyView::addControls()
{
    const auto add = [this](const std::string &key, const QString &text, const QString &help,
                            const std::function<void()> &action) {
        QAbstractButton *button = m_controls->addButton(key, text, help);
        connect(button, &QAbstractButton::clicked, this, action);
        return button;
    };
    add("import-hierarchy", tr("Import…"), tr("Read a table of classes and their generic classes"),
        [this] {
            if (const Path file = askOpenPath(*this, FileKind::Data, tr("Import a hierarchy"));
                !file.empty())
                import(file);
        });
    add("export-hierarchy", tr("Export…"), tr("Save the hierarchy as CSV"),
        [this] { askToExport(); });
    add("learn-groups", tr("Learn"), tr("Group the classes by k-means on their mean features"),
        [this] { learnGroups(); });
    m_groups->setSuffix(tr(" groups"));
    m_groups->setAccessibleName(tr("Groups to learn"));
    m_controls->add(m_groups);
    add("run-groups", tr("From last run"), tr("Take the groups that the last run used or learnt"),
        [this] { change([table = groupsOfLastRun(m_document)](JobContext &) { return table; }); });
    m_controls->addSpace();
    add("new-group", tr("New group"), tr("Put what is selected into a new group"),
        [this] { m_tree->groupSelection(); });
    add("clear-hierarchy", tr("Clear"), tr("Let each run learn its own groups"),
        [this] { change([](JobContext &) { return std::string(); }); });
    QAbstractButton *undo = add("undo", tr("Undo"), {}, [this] { m_undo.undo(); });
    QAbstractButton *redo = add("redo", tr("Redo"), {}, [this] { m_undo.redo(); });
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcut(QKeySequence::Redo);
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(&m_undo, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&m_undo, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
}

void HierarchyView::followPlan()
{
    const auto *settings = std::get_if<TransferSettings>(&m_document.plan().conditions.settings);
    const bool wasTransfer = std::exchange(m_planIsTransfer, settings != nullptr);
    if (settings)
        setTable(std::string(!wasTransfer && settings->hierarchy.empty() ? m_table
                                                                         : settings->hierarchy));
}

void HierarchyView::setTable(const std::string &table)
{
    m_table = table;
    Plan plan = m_document.plan();
    auto *settings = std::get_if<TransferSettings>(&plan.conditions.settings);
    if (!settings)
        return;
    settings->hierarchy = table;
    m_document.setPlan(std::move(plan));
}

void HierarchyView::change(std::function<std::string(JobContext &)> work)
{
    m_changing.start(
        [work = std::move(work),
         source = m_document.dataset(m_document.task().source())](JobContext &context) {
            std::string table = work(context);
            if (source && !table.empty()
                && specificClassesOf(*source, table).hierarchy.depth() == 0)
                throw InputError("that would put none of the classes of {} in a group",
                                 source->name);
            return table;
        },
        [this](const std::string &table) {
            if (table != m_table)
                m_undo.push(new TableChange([this](const std::string &text) { setTable(text); },
                                            m_table, table));
            m_shown.clear();
            m_refreshSoon.request();
        });
}

void HierarchyView::import(const Path &path)
{
    change([path](JobContext &) { return readHierarchyTable(path); });
}

void HierarchyView::learnGroups()
{
    change([source = m_document.dataset(m_document.task().source()), table = m_table,
            groups = m_groups->value()](JobContext &context) {
        return learntHierarchy(*source, specificClassesOf(*source, table), groups, context.stop())
            .csv();
    });
}

void HierarchyView::refresh()
{
    if (!isVisible())
        return;
    const bool isTransferPlan = &m_document.kind() == &Transfer::info();
    const SharedDataset source = m_document.dataset(m_document.task().source());
    const bool isReady = isTransferPlan && source && source->hasLabels();
    m_start->setVisible(!isTransferPlan);
    m_tree->setVisible(isTransferPlan);
    m_controls->setEnabled(isReady);
    findChild<QWidget *>("run-groups")->setEnabled(!groupsOfLastRun(m_document).empty());
    const std::string inputs =
        isReady ? fmt::format("{} {} {}", source->name, source->contentHash, m_table) : "none";
    if (std::exchange(m_shown, inputs) == inputs)
        return;
    m_problem->report({});
    if (!isReady) {
        m_reading.abandon();
        m_tree->setClasses({}, nullptr);
        m_summary->setText(tr("In a transfer experiment, the classes of a labelled source are "
                              "grouped into generic ones, and a network learns each level."));
        return;
    }
    m_reading.start(
        [source, table = m_table](JobContext &) { return specificClassesOf(*source, table); },
        [this, source](const SpecificClasses &classes) {
            m_tree->setClasses(classes, source->images);
            describe(classes.hierarchy);
        });
}

void HierarchyView::describe(const Hierarchy &hierarchy)
{
    const Index classes = std::ssize(hierarchy.classes);
    if (const int most = std::max(2, int(classes) - 1);
        m_groups->maximum() != most || m_groups->minimum() != 2) {
        m_groups->setRange(2, most);
        m_groups->setValue(usualGroupCount(classes));
    }
    QString text =
        tr("%1 has %2").arg(qs(m_document.task().source()), qs(counted(classes, "class")));
    if (m_table.empty() && hierarchy.depth() == 0) {
        m_summary->setText(text
                           + tr(" and no hierarchy, so each run learns its own groups. Import a "
                                "table, or select classes and make a group."));
        return;
    }
    try {
        for (const Level &level : hierarchy.usableLevels())
            text += tr(", in %1 groups").arg(level.names.size());
    } catch (const InputError &error) {
        m_problem->report(error.what());
    }
    text += tr(". Drag to regroup; double-click a group to rename it.");
    for (const std::string &note : hierarchy.notes)
        text += tr("\nNote: %1.").arg(qs(note));
    m_summary->setText(text);
}

void HierarchyView::askToExport()
{
    try {
        if (const Path file = askSavePath(*this, tr("Export the hierarchy"), "hierarchy",
                                          {tr("CSV tables (*.csv)")});
            !file.empty())
            exportTo(file, {});
    } catch (const Error &error) {
        m_problem->report(error.what());
    }
}

void HierarchyView::exportTo(const Path &file, QSize /*size*/)
{
    if (m_tree->hierarchy().classes.empty())
        throw InputError("there is no hierarchy to export: set up a transfer experiment first");
    requireSeparateOutput(file, inputsOf(m_document.session()));
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".csv") {
        writeFileAtomically(file, {m_tree->hierarchy().csv()});
    } else if (extension == ".png") {
        QBuffer bytes;
        m_tree->grab().save(&bytes, "PNG");
        writeFileAtomically(file, {bytes.data()});
    } else {
        throw InputError("{}: a hierarchy is saved as .csv or .png", file.string());
    }
}

bool HierarchyView::isBusy() const
{
    return m_refreshSoon.isActive() || m_reading.isRunning() || m_changing.isRunning()
           || m_tree->isBusy();
}

void HierarchyView::showEvent(QShowEvent * /*event*/)
{
    m_refreshSoon.request();
}

} // namespace shiftlab
