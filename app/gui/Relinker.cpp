#include "app/gui/Relinker.h"

#include "core/session/Links.h"
#include "core/session/Reloader.h"
#include "widgets/style/PlainText.h"

#include <ranges>

namespace shiftlab {
namespace {

const QString relinkTopic = "relink";

std::vector<DatasetRecord> unloadedDatasets(const Document &document)
{
    std::vector<DatasetRecord> records = document.session().datasets;
    std::erase_if(records, [&](const DatasetRecord &record) {
        return document.dataset(record.name) != nullptr;
    });
    return records;
}

} // namespace

Relinker::Relinker(Workbench &workbench) : m_workbench(workbench)
{
    Document &document = workbench.document;
    connect(&document, &Document::replaced, this,
            [this, &document] { reload(document.session().datasets); });
    connect(&document, &Document::datasetRemoved, this, [this] {
        if (!m_reloading)
            offerHelp();
    });
    connect(&workbench.dataJobs, &JobQueue::idle, this, [this] {
        if (std::exchange(m_reloading, false))
            offerHelp();
    });
}

void Relinker::locate(const DatasetRecord &record)
{
    if (const Path place = askPlaceOf(record.origin.path, record.name); !place.empty())
        relinkNear(place, record.name);
}

void Relinker::locateSideFile(const Path &path)
{
    const Path place = askPlaceOf(path, path.filename());
    if (place.empty())
        return;
    m_workbench.document.relinkSideFiles(
        [&](const Path &each) { return each == path ? place : each; });
    relinkNear(place, {});
}

Path Relinker::askPlaceOf(const Path &path, const std::string &name)
{
    const QString title = tr("Locate %1, which was %2").arg(qs(name), qs(path));
    return path.has_extension() ? askOpenPath(m_workbench.window, FileKind::Data, title)
                                : askDataFolder(m_workbench.window, title);
}

void Relinker::relinkNear(const Path &place, const std::string &dataset)
{
    Document &document = m_workbench.document;
    document.relinkSideFiles(searchNear(place));
    std::vector<DatasetRecord> records;
    for (const DatasetRecord &record : document.session().datasets) {
        // The user may have picked the folder that holds it.
        const DatasetRecord near = relinked(record, place, false);
        const bool isInside = is_directory(place) && near.origin.path != place
                              && near.origin.path.native().starts_with(place.native() + '/');
        if (record.name == dataset && !isInside)
            records.push_back(relinked(record, place, true));
        else if (!document.dataset(record.name))
            records.push_back(near);
    }
    reload(std::move(records));
}

void Relinker::reload(std::vector<DatasetRecord> records)
{
    Q_EMIT m_workbench.offer({relinkTopic});
    Document *document = &m_workbench.document;
    const auto work = [this, records = std::move(records), document](JobContext &context) {
        Reloader reloaded(records);
        for (const DatasetRecord &record : records) {
            try {
                context.post([document, dataset = reloaded(record, context)] {
                    document->attachDataset(dataset);
                });
            } catch (const InputError &error) {
                context.post([this, document, name = record.name, why = messageOf(error)] {
                    if (document->dataset(name))
                        Q_EMIT m_workbench.problem(qs(why));
                    else
                        document->setDatasetProblem(name, why);
                });
            }
        }
        return true;
    };
    m_reloading = true;
    m_workbench.dataJobs.enqueue([work](Job &job) { job.start(work, [](bool) {}); });
}

void Relinker::offerHelp()
{
    Document &document = m_workbench.document;
    const std::vector<DatasetRecord> unloaded = unloadedDatasets(document);
    const std::vector<Path> sideFiles = missingSideFiles(document.session());
    Strings missing;
    Strings causes;
    for (const DatasetRecord &record : unloaded) {
        if (document.datasetProblem(record.name).empty())
            document.setDatasetProblem(record.name,
                                       fmt::format("loading {} was cancelled", record.name));
        const std::string why = document.datasetProblem(record.name);
        if (why.contains(std::generic_category().message(ENOENT)))
            missing.push_back(record.name);
        else
            causes.push_back(why);
    }
    missing.append_range(sideFiles | std::views::transform([](const Path &path) {
                             return path.filename().string();
                         }));
    if (!missing.empty())
        causes.insert(causes.begin(), fmt::format("{} {} not found", abridged(missing),
                                                  missing.size() == 1 ? "was" : "were"));

    Offer offer{relinkTopic};
    if (!causes.empty())
        offer.text = tr("The results are all here, but %1.").arg(qs(abridged(causes, 3)));
    if (missing.size() > 1)
        offer.text += tr(" Locate the first, and the others are looked for near it.");
    offer.buttons.emplace_back(tr("Locate…"), [=, this] {
        if (unloaded.empty())
            locateSideFile(sideFiles.front());
        else
            locate(unloaded.front());
    });
    offer.buttons.emplace_back(tr("Try again"),
                               [this] { reload(unloadedDatasets(m_workbench.document)); });
    Q_EMIT m_workbench.offer(offer);
}

} // namespace shiftlab
