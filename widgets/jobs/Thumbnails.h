#pragma once

#include "core/data/images/ImageSet.h"
#include "widgets/jobs/Debounce.h"
#include "widgets/jobs/Job.h"

#include <QCache>
#include <QImage>
#include <QPixmap>

namespace shiftlab {

QImage imageOf(const Picture &picture);

/// Small pictures of one image set, decoded in the background. The latest requests are served
/// first, so scrolling never waits for what has already left the screen.
class Thumbnails : public QObject
{
    Q_OBJECT

public:
    /// Thumbnails fit a square of this many device pixels.
    explicit Thumbnails(int side, QObject *parent = nullptr);

    void setImages(std::shared_ptr<const ImageSet> images);

    /// Null until arrived() says otherwise, or if the picture cannot be read.
    QPixmap of(Index row);
    bool isBusy() const { return m_job.isRunning() || m_fetchSoon.isActive(); }

Q_SIGNALS:
    void arrived();

private:
    void fetch();

    int m_side;
    std::shared_ptr<const ImageSet> m_images;
    QCache<Index, QPixmap> m_cache{2000};
    Indices m_wanted; ///< The latest last.
    Job m_job;
    Debounce m_fetchSoon{0, [this] { fetch(); }};
};

} // namespace shiftlab
