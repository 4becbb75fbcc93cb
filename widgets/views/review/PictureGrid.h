#pragma once

#include "widgets/jobs/Thumbnails.h"

#include <QListView>

namespace shiftlab {

class ReviewModel;

/// A review model's samples as pictures, each above its label or prediction. Only those on screen
/// are decoded.
class PictureGrid : public QListView
{
    Q_OBJECT

public:
    static constexpr int smallestSide = 64;
    static constexpr int largestSide = 256;

    explicit PictureGrid(ReviewModel &model);

    void setSide(int side);
    bool isBusy() const { return m_thumbnails->isBusy(); }

    /// Typing labels the samples, and never jumps to one.
    void keyboardSearch(const QString & /*search*/) override {}
    /// A change of label changes no size, so nothing is laid out again.
    void dataChanged(const QModelIndex &first, const QModelIndex &last,
                     const QList<int> &roles) override;

private:
    class Delegate;

    void resizeEvent(QResizeEvent *event) override;
    /// Stretches the cells a little, so that a whole number of them fills the width.
    void fitCells();

    const ReviewModel &m_model;
    int m_wantedSide = 0;
    int m_side = 0;
    int m_decodedSide = 0;
    std::unique_ptr<Thumbnails> m_thumbnails;
};

} // namespace shiftlab
