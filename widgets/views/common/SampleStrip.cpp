#include "widgets/views/common/SampleStrip.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/figure/Card.h"

#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QScrollBar>
#include <QToolButton>

namespace shiftlab {
namespace {

constexpr int pictureSide = 56;
constexpr int tileWidth = 96;

} // namespace

QString sampleName(const Dataset *dataset, Index row)
{
    const bool named = dataset && row < std::ssize(dataset->sampleNames);
    return named ? qs(dataset->sampleNames[row])
                 : QObject::tr("row %1").arg(
                       dataset && row >= 0 && row < dataset->size() ? dataset->fileRow(row) : row);
}

SampleStrip::SampleStrip(QWidget *parent)
    : QWidget(parent), m_heading(plainLabel()), m_list(new QListWidget)
{
    m_list->setViewMode(QListView::IconMode);
    m_list->setWrapping(false);
    m_list->setMovement(QListView::Static);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setIconSize({pictureSide, pictureSide});
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->viewport()->setAutoFillBackground(false);
    auto *close = new QToolButton;
    close->setText(tr("Close"));
    connect(close, &QToolButton::clicked, this, [this] {
        clear();
        Q_EMIT closed();
    });
    connect(this, &SampleStrip::pictureArrived, this, &SampleStrip::showPictures);

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 8, 0);
    grid->setSpacing(0);
    grid->addWidget(m_heading, 0, 0);
    grid->addWidget(close, 0, 1);
    grid->addWidget(m_list, 1, 0, 1, 2);
    hide();
}

void SampleStrip::setSamples(const QString &heading, std::vector<Sample> samples)
{
    m_samples = std::move(samples);
    m_samples.resize(std::min(m_samples.size(), mostSamples));
    m_heading->setText(heading);
    const bool pictured = std::ranges::any_of(
        m_samples, [](const Sample &sample) { return sample.dataset && sample.dataset->images; });
    const int line = fontMetrics().height();
    const QSize tile(tileWidth, line + (pictured ? pictureSide : line) + 8);
    m_list->clear();
    m_list->setGridSize(tile);
    m_list->setFixedHeight(tile.height() + m_list->horizontalScrollBar()->sizeHint().height());
    for (const auto &[dataset, row, caption] : m_samples) {
        const QString name = sampleName(dataset.get(), row);
        auto *item = new QListWidgetItem(pictured ? caption : name + '\n' + caption, m_list);
        item->setToolTip(plainToolTip(name + ": " + caption));
        item->setSizeHint(tile);
    }
    m_list->setVisible(!m_samples.empty());
    showPictures();
    show();
}

void SampleStrip::clear()
{
    m_samples.clear();
    m_thumbnails.clear();
    m_list->clear();
    hide();
}

QPixmap SampleStrip::pictureOf(const SharedDataset &dataset, Index row)
{
    if (!dataset || !dataset->images || row >= dataset->size())
        return {};
    std::unique_ptr<Thumbnails> &thumbnails = m_thumbnails[dataset->name];
    if (!thumbnails) {
        thumbnails = std::make_unique<Thumbnails>(int(cardPictureSide * devicePixelRatio()));
        connect(thumbnails.get(), &Thumbnails::arrived, this, &SampleStrip::pictureArrived);
    }
    thumbnails->setImages(dataset->images);
    return thumbnails->of(row);
}

void SampleStrip::showPictures()
{
    for (int i = m_list->count() - 1; i >= 0; --i) { // The last asked for arrives first.
        if (m_list->item(i)->icon().isNull()) {
            if (const QPixmap picture = pictureOf(m_samples[i].dataset, m_samples[i].row);
                !picture.isNull())
                m_list->item(i)->setIcon(picture);
        }
    }
}

} // namespace shiftlab
