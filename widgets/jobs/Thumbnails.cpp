#include "widgets/jobs/Thumbnails.h"

#include "core/base/Error.h"
#include "core/base/Threads.h"

namespace shiftlab {
namespace {

constexpr std::size_t mostWanted = 1000;
constexpr std::size_t batchSize = 16;

QImage thumbnailOf(const ImageSet &images, Index row, int side)
{
    try {
        return imageOf(images.picture(row, side))
            .scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    } catch (const InputError &) {
        return {}; // The file went away since it was imported.
    }
}

} // namespace

QImage imageOf(const Picture &picture)
{
    const qsizetype rowBytes = qsizetype(3) * picture.width;
    return QImage(picture.rgb.data(), picture.width, picture.height, rowBytes,
                  QImage::Format_RGB888)
        .copy();
}

Thumbnails::Thumbnails(int side, QObject *parent) : QObject(parent), m_side(side) {}

void Thumbnails::setImages(std::shared_ptr<const ImageSet> images)
{
    if (images == m_images)
        return;
    m_images = std::move(images);
    m_job.abandon();
    m_cache.clear();
    m_wanted.clear();
}

QPixmap Thumbnails::of(Index row)
{
    if (const QPixmap *cached = m_cache.object(row))
        return *cached;
    if (m_images) {
        std::erase(m_wanted, row);
        m_wanted.push_back(row);
        if (m_wanted.size() > mostWanted)
            m_wanted.erase(m_wanted.begin());
        m_fetchSoon.request();
    }
    return {};
}

void Thumbnails::fetch()
{
    std::erase_if(m_wanted, [this](Index row) { return m_cache.contains(row); });
    if (m_job.isRunning() || m_wanted.empty())
        return;
    const Indices rows(m_wanted.end() - Index(std::min(batchSize, m_wanted.size())),
                       m_wanted.end());
    const auto decode = [rows, images = m_images, side = m_side](JobContext &context) {
        std::vector<QImage> decoded(rows.size());
        parallelFor(
            std::ssize(rows), [&](Index i) { decoded[i] = thumbnailOf(*images, rows[i], side); },
            context.stop());
        return decoded;
    };
    m_job.start(decode, [this, rows](const std::vector<QImage> &decoded) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            m_cache.insert(rows[i], new QPixmap(QPixmap::fromImage(decoded[i])));
        Q_EMIT arrived();
        fetch();
    });
}

} // namespace shiftlab
