#pragma once

#include "core/analysis/DomainMap.h"
#include "widgets/views/geodesics/MeasuresFigure.h"

#include <QTimeLine>

namespace shiftlab {

/// How the source's covariance differs from the target's: paths, distances and a map of domains.
class GeodesicsView : public FigureView
{
    Q_OBJECT

public:
    explicit GeodesicsView(Document &document);

private:
    /// The covariances of one space that the controls ask for.
    struct Subject;

    Content compose() override;
    void saveSettings(Parameters &settings) const override;
    void restoreSettings(Parameters &settings) override;
    void hideEvent(QHideEvent *event) override;

    void addControls();
    void addPlayButton(QSlider *slider);
    void offerClasses(const Space &space);
    Subject subjectOf(const Space &space) const;
    QString captionOf(const Space &space) const;
    QString noticeOf(const std::string &problem);

    Cached<ShownGeodesics> pathsOf(const Space &space);
    std::vector<GapRow> gapRowsOf(const Space &space);
    Content composeMeasures(const std::vector<Space> &spaces, const Space &chosen);
    Cached<DomainMap> mapOf(const std::vector<DatasetRecord> &records, const MapOptions &options);
    Content composeMap(const std::string &target, Preprocessing preprocessing);

    QAbstractButton *m_play = nullptr;
    QTimeLine m_playing;
    Strings m_classNames;
};

} // namespace shiftlab
