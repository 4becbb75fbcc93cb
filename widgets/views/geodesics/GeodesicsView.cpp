#include "widgets/views/geodesics/GeodesicsView.h"

#include "core/geometry/Spd.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/geodesics/MapFigure.h"
#include "widgets/views/geodesics/PathsFigure.h"

#include <QAbstractButton>
#include <QSlider>

namespace shiftlab {

struct GeodesicsView::Subject
{
    Space space;
    std::string className; ///< Empty for whole domains.
    double ridge = 0;

    std::string inputs(std::string_view what) const
    {
        return fmt::format("{} {} {} {}", what, space.key, ridge, className);
    }

    /// Training records whole domains only.
    bool hasTraining() const
    {
        return className.empty() && space.run && !space.run->log.path.empty();
    }

    LatentRows rows(const std::stop_token &stop) const
    {
        return className.empty() ? space.rows(stop) : space.rowsOfClass(className, stop);
    }

    CovarianceShift shift(const std::stop_token &stop) const { return {rows(stop), ridge, stop}; }
};

GeodesicsView::GeodesicsView(Document &document)
    : FigureView(document, "geodesics", tr("Geodesics"))
{
    addControls();
    connect(&controls(), &Controls::changed, this, [this](const std::string &key) {
        if (key != "t")
            cache().resume();
    });
}

void GeodesicsView::addControls()
{
    Controls &bar = controls();

    bar.addChoice(
        "page", {},
        {{"paths", tr("Paths")}, {"distances", tr("Distances")}, {"map", tr("Map of domains")}});
    addPickers();
    addProgress();
    bar.addRow();
    bar.addChoice("space", tr("Space"));
    bar.addChoice("class", {});
    Controls::Choices metrics;
    for (const SpdMetric metric : allValues<SpdMetric>())
        metrics.emplace_back(nameOf(metric), titleOf(metric));
    bar.addChoice("metric", tr("Distance"));
    bar.setChoices("metric", metrics, int(SpdMetric::AffineInvariant));
    Controls::Choices ridges;
    for (const double ridge : {1e-6, 1e-4, 1e-3, defaultRidge, 0.1, 1.0})
        ridges.emplace_back(formatReal(ridge), qs(fmt::format("{:g}", ridge)));
    bar.addChoice("ridge", tr("Ridge"));
    bar.setChoices("ridge", ridges, 3);
    bar.findChild<QWidget *>("ridge")->setToolTip(
        tr("Added to each diagonal, as a share of the mean variance"));
    bar.addCheck("with-classes", tr("Classes"), true);
    addPlayButton(bar.addSlider("t", tr("t = 0"), "1", 0.5));
    bar.addSpace();
}

void GeodesicsView::addPlayButton(QSlider *slider)
{
    m_play = controls().addButton("play", tr("Play"),
                                  tr("Move from the source to the target, again and again"));
    m_play->setCheckable(true);
    m_playing.setDuration(4000);
    m_playing.setLoopCount(0);
    m_playing.setUpdateInterval(30);
    m_playing.setFrameRange(slider->minimum(), slider->maximum());
    connect(&m_playing, &QTimeLine::frameChanged, slider, &QSlider::setValue);
    connect(slider, &QSlider::sliderPressed, this, [this] { m_play->setChecked(false); });
    connect(m_play, &QAbstractButton::toggled, this, [this](bool playing) {
        if (playing)
            m_playing.start();
        else
            m_playing.stop();
    });
}

void GeodesicsView::hideEvent(QHideEvent * /*event*/)
{
    m_play->setChecked(false);
}

void GeodesicsView::saveSettings(Parameters &settings) const
{
    settings["class names"] = joined(m_classNames, "\n");
}

void GeodesicsView::restoreSettings(Parameters &settings)
{
    m_classNames = split(settings["class names"], '\n') | std::ranges::to<Strings>();
}

void GeodesicsView::offerClasses(const Space &space)
{
    if (space.isLoaded()) { // Otherwise those that were saved stay on offer.
        m_classNames.clear();
        for (const SharedDataset &source : space.sources)
            labelsAmong(*source, m_classNames);
    }
    Controls::Choices choices{{"", tr("Whole domains")}};
    for (const std::string &name : m_classNames)
        choices.emplace_back(name, tr("Class %1").arg(qs(name)));
    controls().setChoices("class", choices);
}

GeodesicsView::Subject GeodesicsView::subjectOf(const Space &space) const
{
    return {space, controls().value("class"), controls().number("ridge")};
}

QString GeodesicsView::captionOf(const Space &space) const
{
    QStringList parts{taskText(space.spec.task), qs(space.title)};
    if (const std::string name = controls().value("class"); !name.empty()) {
        const bool predicted = space.target && !space.target->hasLabels();
        parts << (predicted ? tr("class %1, as predicted in the target") : tr("class %1"))
                     .arg(qs(name));
    }
    QString caption =
        tr("%1. Ridge %2.").arg(parts.join(", "), QString::number(controls().number("ridge")));
    constexpr Index most = CovarianceShift::mostDirections;
    if (space.isLoaded() && space.target->width() > most
        && space.sources.front()->size() + space.target->size() > most + 2)
        caption += tr(" Past %1 principal axes, variance is spread evenly.").arg(most);
    return caption;
}

QString GeodesicsView::noticeOf(const std::string &problem)
{
    return !problem.empty() ? qs(problem) : cache().isPaused() ? tr("Stopped") : tr("Computing…");
}

Cached<ShownGeodesics> GeodesicsView::pathsOf(const Space &space)
{
    const Subject subject = subjectOf(space);
    return cache().get<ShownGeodesics>(subject.inputs("shown paths"), [subject](
                                                                          JobContext &context) {
        const std::vector<CovariancePair> none;
        return subject.shift(context.stop())
            .geodesics(subject.hasTraining() ? subject.space.run->log.path : none, context.stop());
    });
}

std::vector<GapRow> GeodesicsView::gapRowsOf(const Space &space)
{
    const Subject subject = subjectOf(space);
    std::vector<GapRow> rows;
    const auto add = [&](const QString &title, const Cached<DomainGap> &gap) {
        rows.push_back({title, gap.value, noticeOf(gap.problem)});
    };
    if (subject.hasTraining()) {
        add(tr("%1, before training").arg(qs(space.title)),
            cache().get<DomainGap>(subject.inputs("first gap"), [subject](JobContext &context) {
                return CovarianceShift(subject.space.run->log.path.front(), subject.ridge)
                    .gap(context.stop());
            }));
    }
    add(qs(space.title),
        cache().get<DomainGap>(subject.inputs("gap"), [subject](JobContext &context) {
            return subject.shift(context.stop()).gap(context.stop());
        }));
    return rows;
}

Content GeodesicsView::compose()
{
    const auto [task, runs] = pick();
    std::vector<Space> spaces = spacesOf(document(), runs);
    if (const std::optional<Space> input = inputSpaceOf(document(), task, runs)) {
        std::erase_if(spaces, [&](const Space &space) { return space.key == input->key; });
        spaces.insert(spaces.begin(), *input);
    }
    const std::string page = controls().value("page");
    for (const char *key : {"space", "class", "t", "play"})
        controls().setShown(key, page != "map");
    for (const char *key : {"metric", "with-classes"})
        controls().setShown(key, page == "map");
    controls().setChoices("space", choicesOf(spaces));
    if (&task.kind() == &Retrieval::info())
        return Content::saying(
            tr("Geodesics compare a source with a target, so they need an adaptation run."));
    if (spaces.empty())
        return Content::saying(tr("Import a source and a target to compare their covariances."));
    if (page == "map") {
        m_play->setChecked(false);
        hidePickers(false);
        return composeMap(task.target(), spaces.front().spec.conditions.preprocessing);
    }
    const Space &chosen = *std::ranges::find(spaces, controls().value("space"), &Space::key);
    offerClasses(chosen);
    if (page == "distances")
        return composeMeasures(spaces, chosen);
    const auto [paths, problem] = pathsOf(chosen);
    return paths ? pathsContent(paths, controls().number("t"), captionOf(chosen))
                 : Content::saying(noticeOf(problem));
}

Content GeodesicsView::composeMeasures(const std::vector<Space> &spaces, const Space &chosen)
{
    std::vector<GapRow> rows;
    std::size_t chosenRow = 0;
    for (const Space &space : spaces) {
        rows.append_range(gapRowsOf(space));
        if (space.key == chosen.key)
            chosenRow = rows.size() - 1;
    }
    const Subject subject = subjectOf(chosen);
    const auto halves =
        cache().get<DomainGap>(subject.inputs("halves"), [subject](JobContext &context) {
            return CovarianceShift(subject.rows(context.stop()).halvesOfSource(), subject.ridge,
                                   context.stop())
                .gap(context.stop());
        });
    rows.push_back({tr("%1, two halves of the source").arg(qs(chosen.title)), halves.value,
                    noticeOf(halves.problem)});
    const auto [paths, problem] = pathsOf(chosen);
    return measuresContent(rows, chosenRow, paths, noticeOf(problem), controls().number("t"),
                           captionOf(chosen));
}

Cached<DomainMap> GeodesicsView::mapOf(const std::vector<DatasetRecord> &records,
                                       const MapOptions &options)
{
    std::string inputs = fmt::format("map {} {} {} {}", nameOf(options.preprocessing),
                                     nameOf(options.metric), options.ridge, options.withClasses);
    std::vector<SharedDataset> datasets;
    for (const DatasetRecord &record : records) {
        inputs += fmt::format(" {} {}", record.name, record.contentHash);
        datasets.push_back(document().dataset(record.name));
    }
    return cache().get<DomainMap>(inputs, [datasets, options](JobContext &context) {
        if (datasets.empty() || std::ranges::contains(datasets, nullptr))
            throw InputError("the datasets are not loaded");
        return mapDomains(datasets, options, context.stop());
    });
}

Content GeodesicsView::composeMap(const std::string &target, Preprocessing preprocessing)
{
    const MapOptions options{preprocessing,
                             parseChoice<SpdMetric>(controls().value("metric"), "the distance"),
                             controls().number("ridge"), controls().isChecked("with-classes")};
    const std::vector<DatasetRecord> &all = document().session().datasets;
    const auto anchor = std::ranges::find(all, target, &DatasetRecord::name);
    std::vector<DatasetRecord> records = all;
    std::erase_if(records, [&](const DatasetRecord &record) {
        return anchor == all.end() || record.width != anchor->width;
    });
    Cached<DomainMap> map = mapOf(records, options);
    const auto isMissing = [this](const DatasetRecord &record) {
        return !document().dataset(record.name);
    };
    if (!map.problem.empty() && std::erase_if(records, isMissing) > 0)
        map = mapOf(records, options);
    if (!map.value)
        return Content::saying(noticeOf(map.problem));

    Strings leftOut;
    for (const DatasetRecord &record : all) {
        if (!std::ranges::contains(map.value->domains, record.name))
            leftOut.push_back(record.name);
    }
    QString caption = tr("Before adaptation. Ridge %1.").arg(options.ridge);
    if (!leftOut.empty())
        caption += tr(" Of another width, constant or not loaded: %1.").arg(qs(abridged(leftOut)));
    return mapContent(map.value, target, options.metric, caption);
}

} // namespace shiftlab
