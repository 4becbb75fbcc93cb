#include "app/gui/DataActions.h"

#include "core/data/Agreement.h"
#include "core/data/Origin.h"
#include "core/session/Import.h"
#include "core/session/Rename.h"
#include "widgets/panels/import/CatalogueDialog.h"
#include "widgets/panels/import/DataCheckDialog.h"
#include "widgets/panels/import/ImportDialog.h"
#include "widgets/style/PlainText.h"

#include <QMenu>

#include <ranges>

namespace shiftlab {
namespace {

std::vector<SharedDataset> loadedBut(const Document &document, const std::string &name)
{
    std::vector<SharedDataset> loaded = document.loadedDatasets();
    std::erase_if(loaded, [&](const SharedDataset &dataset) { return dataset->name == name; });
    return loaded;
}

} // namespace

DataActions::DataActions(Workbench &workbench, QMenu &menu) : m_workbench(workbench)
{
    addMenuAction(menu,
                  {"import", tr("&Import data…"), Qt::CTRL | Qt::Key_I, "import",
                   tr("Tables, workbooks or arrays; or drop them on this window.")},
                  this, [this] { askToImport(false); });
    addMenuAction(menu,
                  {"import-folder", tr("Import an image &folder…"),
                   Qt::CTRL | Qt::SHIFT | Qt::Key_I, "pictures",
                   tr("A folder for each class, or images with no labels.")},
                  this, [this] { askToImport(true); });
    addMenuAction(menu,
                  {"benchmarks", tr("Get a &benchmark…"), Qt::CTRL | Qt::Key_B, "benchmarks",
                   tr("Download Office+Caltech10, Office-31 or another public dataset.")},
                  this, [this] { openCatalogue(); });
    QAction *check = addMenuAction(menu, {"check", tr("&Check the data…"), Qt::CTRL | Qt::Key_K},
                                   this, [this] { checkData(); });
    check->setEnabled(false);
    connect(&m_workbench.document, &Document::datasetsChanged, check,
            [this, check] { check->setEnabled(!m_workbench.document.loadedDatasets().empty()); });
}

void DataActions::checkData()
{
    auto *dialog = new DataCheckDialog(m_workbench.document.loadedDatasets(), &m_workbench.window);
    connect(dialog, &DataCheckDialog::rowsChosen, this,
            [this](const std::string &dataset, const SampleSelection &rows) {
                m_workbench.document.setSelection(rows);
                Q_EMIT rowsSelected(dataset);
            });
    present(dialog);
}

void DataActions::import(const std::vector<DatasetOrigin> &origins,
                         const std::function<void(const Strings &)> &afterwards)
{
    load(origins, {}, afterwards);
}

void DataActions::importFetched(
    const std::function<std::vector<DatasetOrigin>(RunContext &)> &fetch,
    const std::function<void(const Strings &)> &afterwards)
{
    m_workbench.dataJobs.enqueue([=, this](Job &job) {
        job.start(fetch, [=, this](const std::vector<DatasetOrigin> &origins) {
            import(origins, afterwards);
        });
    });
}

void DataActions::load(const std::vector<DatasetOrigin> &origins, const std::string &replaced,
                       const std::function<void(const Strings &)> &afterwards)
{
    Q_EMIT m_workbench.problem({});
    Document *document = &m_workbench.document;
    const auto add = [this, document, replaced,
                      afterwards](const std::vector<SharedDataset> &datasets) {
        auto names = datasets | std::views::transform(&Dataset::name) | std::ranges::to<Strings>();
        const Task task = document->task();
        const bool allPairs = document->runsAllPairs();
        if (document->session().hasWorkOn(replaced)
            || (!replaced.empty() && m_workbench.queue.isBusy())) {
            Q_EMIT m_workbench.problem(
                tr("%1 was run meanwhile, so it stays as it was read.").arg(qs(replaced)));
            return;
        }
        const DatasetRecord *earlier = document->session().findDataset(replaced);
        const bool keepsName = earlier && datasets.size() == 1
                               && replaced != datasetName(earlier->origin) && replaced != names[0];
        if (!replaced.empty())
            document->removeDataset(replaced);
        document->addDatasets(datasets);
        if (keepsName)
            document->adoptNames(withDatasetRenamed(document->session(), document->loadedDatasets(),
                                                    std::exchange(names[0], replaced), replaced));
        if (std::ranges::contains(names, replaced))
            document->setTask(task, allPairs);
        if (afterwards)
            afterwards(names);
        if (!keepsName)
            rereadToAgreeWith(datasets);
    };
    m_workbench.dataJobs.enqueue([document, origins, replaced, add](Job &job) {
        std::vector<DatasetRecord> taken = document->session().datasets;
        std::erase_if(taken, [&](const DatasetRecord &record) { return record.name == replaced; });
        job.start(
            [origins, taken, beside = loadedBut(*document, replaced)](JobContext &context) {
                return importDatasets(origins, taken, context, false, beside);
            },
            add);
    });
}

void DataActions::rereadToAgreeWith(const std::vector<SharedDataset> &added)
{
    const Document &document = m_workbench.document;
    for (const SharedDataset &earlier : document.loadedDatasets()) {
        if (std::ranges::contains(added, earlier) || m_workbench.queue.isBusy()
            || document.session().runCountOn(earlier->name) > 0)
            continue;
        for (const SharedDataset &guide : added) {
            const auto origin = agreeingOrigin(*earlier, *guide);
            if (std::error_code ignored; origin && exists(origin->path, ignored)) {
                load({*origin}, earlier->name, {});
                break;
            }
        }
    }
}

void DataActions::preview(std::vector<DatasetOrigin> origins, const std::string &replaced)
{
    // The user now decides how they are read, by today's rules.
    for (DatasetOrigin &origin : origins) {
        for (const char *hidden : {"rules", "order", "expect"})
            origin.options.erase(hidden);
    }
    auto *dialog = new ImportDialog(std::move(origins), &m_workbench.window,
                                    loadedBut(m_workbench.document, replaced));
    connect(dialog, &QDialog::accepted, this, [this, dialog, replaced] {
        // A dataset that has results is kept, and the new reading is added beside it.
        const bool inUse =
            m_workbench.document.session().hasWorkOn(replaced) || m_workbench.queue.isBusy();
        load(dialog->origins(), inUse ? "" : replaced, {});
    });
    present(dialog);
}

void DataActions::importFiles(const QStringList &files)
{
    std::vector<DatasetOrigin> origins;
    for (const QString &file : files)
        origins.push_back({pathOf(file)});
    if (!origins.empty())
        preview(origins);
}

void DataActions::askToImport(bool folder)
{
    const QString filters =
        tr("Data (*.csv *.tsv *.tab *.txt *.dat *.data *.gz *.xlsx *.parquet *.arff *.mat *.npy "
           "*.npz *.h5 *.hdf5 *.h5ad *.safetensors *.libsvm *.svm);;All files (*)");
    if (!folder)
        importFiles(askDataFiles(m_workbench.window, tr("Import data"), filters));
    else if (const Path place = askDataFolder(m_workbench.window, tr("Import an image folder"));
             !place.empty())
        preview({{place}});
}

void DataActions::openCatalogue()
{
    const auto open = [this](const std::vector<DatasetOrigin> &origins,
                             Preprocessing preprocessing) {
        import(origins, [document = &m_workbench.document, preprocessing](const Strings &names) {
            Plan plan = document->plan();
            plan.conditions.preprocessing = preprocessing;
            document->setPlan(std::move(plan));
            if (names.size() > 1 && document->plan().conditions.adaptation())
                document->setTask({names.front(), names.back()}, document->runsAllPairs());
        });
    };
    m_workbench.attempt([&] {
        auto *dialog = new CatalogueDialog(readCatalogue(), &m_workbench.window);
        connect(dialog, &CatalogueDialog::fetched, this, open);
        present(dialog);
    });
}

} // namespace shiftlab
