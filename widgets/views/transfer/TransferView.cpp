#include "widgets/views/transfer/TransferView.h"

#include "core/analysis/Comparison.h"
#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/model/Predictions.h"
#include "core/session/Import.h"
#include "core/session/Links.h"
#include "widgets/document/Document.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/transfer/TransferFigures.h"

#include <QAbstractButton>
#include <QLayout>

namespace shiftlab {
namespace {

/// The task's datasets, under the names that they get with a model for their backbone.
std::vector<DatasetRecord> recordsThrough(const Path &model, const Task &task,
                                          const Session &session)
{
    std::vector<DatasetRecord> records = session.datasets;
    std::erase_if(records, [&](const DatasetRecord &record) { return !task.uses(record.name); });
    for (DatasetRecord &record : records)
        record.name += fmt::format(" ({})", model.stem().string());
    return records;
}

} // namespace

TransferView::TransferView(Document &document)
    : FigureView(document, "transfer", tr("Transfer")),
      m_problem(new ProblemLabel),
      m_news(hintLabel())
{
    for (QLabel *label : std::array<QLabel *, 2>{m_problem, m_news}) {
        label->setMargin(6);
        label->hide();
        layout()->addWidget(label);
    }
    addPickers(&Transfer::info());
    controls().addChoice("page", {},
                         {{"scores", tr("Scores and errors")},
                          {"matches", tr("Unit matching")},
                          {"units", tr("Peculiar units")},
                          {"filters", tr("First-layer filters")}});
    controls().addChoice("run", {});
    connect(controls().addButton(
                "example-task", tr("Set up an example"),
                tr("Learn features on printed letters, and recognise digits from five of each")),
            &QAbstractButton::clicked, this, &TransferView::addExampleTask);
    controls().addSpace();
    const auto saves = [this](const QAbstractButton *button, bool addDatasets) {
        connect(button, &QAbstractButton::clicked, this, [this, addDatasets] {
            if (const Path file = askSavePath(*this, tr("Save the model"), "mucale",
                                              {"Safetensors (*.safetensors)"});
                !file.empty())
                saveModel(file, addDatasets);
        });
    };
    saves(controls().addButton("save-model", tr("Save model…"),
                               tr("Write a file that serves as the backbone of any dataset")),
          false);
    saves(
        controls().addButton("use-model", tr("Use as backbone…"),
                             tr("Save the model, and add this task's datasets with its features")),
        true);
    connect(&m_thumbnails, &Thumbnails::arrived, this, [this] { invalidate(); });
    connect(&m_job, &Job::failed, m_news, &QWidget::hide);
    connect(&m_job, &Job::failed, m_problem, &ProblemLabel::report);
    connect(&document, &Document::replaced, this, [this] {
        m_job.abandon();
        m_news->hide();
        m_problem->hide();
    });
}

bool TransferView::isBusy() const
{
    return FigureView::isBusy() || m_thumbnails.isBusy() || m_job.isRunning();
}

Content TransferView::compose()
{
    std::vector<SharedRun> runs = runsOfTask(document().session().runs, pick().task);
    hidePickers(false); // It shows one run at a time.
    std::erase_if(runs, [](const SharedRun &run) { return run->status != RunStatus::Done; });
    Controls::Choices choices;
    for (const SharedRun &run : runs)
        choices.emplace_back(
            std::to_string(run->id),
            tr("Run %1: %2").arg(run->id).arg(qs(titleOf(*run, runs.front()->spec))));
    controls().setChoices("run", choices, int(choices.size()) - 1);
    for (const char *key : {"page", "run", "save-model", "use-model"})
        controls().setShown(key, !runs.empty());
    controls().setShown("example-task", runs.empty());
    m_run = runs.empty() ? nullptr : document().session().findRun(int(controls().number("run")));
    if (!m_run)
        return Content::saying(tr("Run MuCaLe-Net to compare its networks."));

    const TransferTask &task = m_run->spec.as<Transfer>().task;
    const QString caption =
        tr("Learnt on %1; %2 → %3.").arg(qs(task.source), qs(task.train), qs(task.test));
    const std::string page = controls().value("page");
    return page == "matches"   ? matchesContent(*m_run, caption)
           : page == "units"   ? unitsPage(caption)
           : page == "filters" ? filtersContent(*m_run, caption)
                               : scoresContent(*m_run, document().session().runs, caption);
}

void TransferView::addExampleTask()
{
    static constexpr std::array examples{exampleSource, exampleFewDigits, exampleDigits,
                                         exampleTarget};
    const auto recordFor = [this](std::string_view example) {
        const std::vector<DatasetRecord> &records = document().session().datasets;
        const auto found = std::ranges::find(
            records, Path(example), [](const DatasetRecord &record) { return record.origin.path; });
        return found == records.end() ? nullptr : &*found;
    };
    std::vector<DatasetOrigin> missing;
    for (const std::string_view example : examples) {
        if (!recordFor(example))
            missing.push_back({example});
    }
    m_job.start([missing, taken = document().session().datasets](
                    JobContext &context) { return importDatasets(missing, taken, context); },
                [this, recordFor](const std::vector<SharedDataset> &datasets) {
                    document().addDatasets(datasets);
                    if (!std::ranges::all_of(examples, recordFor)
                        || &document().kind() != &Transfer::info())
                        return;
                    Plan plan = document().plan();
                    plan.methods = {{"mucale", {{"flip", "false"}}}};
                    plan.conditions.settings = TransferSettings();
                    document().setPlan(std::move(plan));
                    document().setTask(TransferTask{recordFor(examples[0])->name,
                                                    recordFor(examples[1])->name,
                                                    recordFor(examples[2])->name},
                                       false);
                });
}

Content TransferView::unitsPage(const QString &caption)
{
    const SharedDataset source = document().dataset(m_run->spec.task.source());
    if (!source)
        return Content::saying(
            tr("The dataset %1 is not loaded.").arg(qs(m_run->spec.task.source())));
    if (std::exchange(m_pictured, source) != source)
        m_thumbnails.setImages(source->images);
    const auto exemplarOf = [&](Index row) {
        return Exemplar{
            source->images ? m_thumbnails.of(row).toImage() : QImage(), qs(source->classOf(row)),
            source->sampleNames.empty() ? tr("row %1").arg(row) : qs(source->sampleNames.at(row))};
    };
    return peculiarContent(*m_run, exemplarOf, caption);
}

void TransferView::saveModel(const Path &file, bool addDatasets)
{
    m_problem->report({});
    try {
        if (!m_run || lowerCase(file.extension().string()) != ".safetensors")
            throw InputError("a finished run's model is saved as .safetensors");
        requireSeparateOutput(file, inputsOf(document().session()));
    } catch (const InputError &error) {
        m_problem->report(error.what());
        return;
    }
    const std::vector<DatasetRecord> wanted = recordsThrough(
        absolute(file), addDatasets ? m_run->spec.task : Task(), document().session());
    const auto work = [file, wanted, run = m_run,
                       taken = document().session().datasets](JobContext &context) mutable {
        writeFileAtomically(file, {networkFileOf(*run)});
        std::vector<SharedDataset> datasets;
        for (const DatasetRecord &record : wanted) {
            const auto dataset =
                std::make_shared<Dataset>(throughFusedModel(record, file, context));
            dataset->name = record.name;
            dataset->name = unusedName(*dataset, taken);
            taken.push_back(recordOf(*dataset));
            datasets.push_back(dataset);
        }
        return datasets;
    };
    m_news->setText(addDatasets ? tr("Computing the model's features…") : tr("Saving…"));
    m_news->show();
    m_job.start(work, [this, file](const std::vector<SharedDataset> &datasets) {
        QString news = tr("Wrote %1.").arg(qs(file));
        if (!datasets.empty()) {
            document().addDatasets(datasets);
            news += tr(" Any experiment can now use %1.")
                        .arg(qs(joined(datasets | std::views::transform(&Dataset::name))));
        }
        m_news->setText(news);
    });
}

} // namespace shiftlab
