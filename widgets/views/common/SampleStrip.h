#pragma once

#include "core/data/Dataset.h"
#include "widgets/jobs/Thumbnails.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace shiftlab {

/// A sample's id or file name, or else "row 12". The dataset may be null.
QString sampleName(const Dataset *dataset, Index row);

/// A row of samples under a figure, with their pictures if they have any. It hides when empty.
class SampleStrip : public QWidget
{
    Q_OBJECT

public:
    struct Sample
    {
        SharedDataset dataset;
        Index row = 0;
        QString caption;
    };

    static constexpr std::size_t mostSamples = 200;

    explicit SampleStrip(QWidget *parent = nullptr);

    void setSamples(const QString &heading, std::vector<Sample> samples);
    const std::vector<Sample> &samples() const { return m_samples; }
    void clear();

    /// Null if there is none, or until pictureArrived().
    QPixmap pictureOf(const SharedDataset &dataset, Index row);

Q_SIGNALS:
    void pictureArrived();
    void closed();

private:
    void showPictures();

    QLabel *m_heading;
    QListWidget *m_list;
    std::vector<Sample> m_samples;
    std::map<std::string, std::unique_ptr<Thumbnails>> m_thumbnails; ///< By dataset.
};

} // namespace shiftlab
