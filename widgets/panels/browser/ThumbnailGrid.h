#pragma once

#include "widgets/jobs/Thumbnails.h"

#include <QAbstractScrollArea>

namespace shiftlab {

class SampleModel;

/// The model's samples as pictures. It lays out and decodes only what is on screen, so its cost
/// does not grow with the dataset.
class ThumbnailGrid : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit ThumbnailGrid(const SampleModel &model, QWidget *parent = nullptr);

    /// How many of the cells last painted had their picture.
    int picturesShown() const { return m_picturesShown; }

private:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;

    QSize cellSize() const;
    int columnCount() const;
    int sampleAt(QPoint position) const;
    void updateScrollRange();

    const SampleModel &m_model;
    Thumbnails m_thumbnails;
    int m_picturesShown = 0;
};

} // namespace shiftlab
