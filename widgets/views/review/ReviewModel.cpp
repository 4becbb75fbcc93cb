#include "widgets/views/review/ReviewModel.h"

#include "core/data/CellText.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"
#include "widgets/views/common/SampleStrip.h"

#include <QFont>

#include <ranges>

namespace shiftlab {

namespace {

/// Nobody labels a row by reading more columns than this.
constexpr Index mostFeatures = 200;

QString percentOf(float share)
{
    // No model is entirely sure.
    return share > 0.995F ? QString("> 99\u00A0%")
                          : QString::number(100 * share, 'f', 0) + u"\u00A0%";
}

} // namespace

void ReviewModel::show(ReviewedSamples samples, Indices rows)
{
    beginResetModel();
    m_samples = std::move(samples);
    m_rows = std::move(rows);
    endResetModel();
}

void ReviewModel::setLabelling(Labelling labelling)
{
    m_labelling = std::move(labelling);
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, Unfamiliarity));
}

int ReviewModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int ReviewModel::columnCount(const QModelIndex &parent) const
{
    if (parent.isValid() || !m_samples.dataset)
        return 0;
    const Dataset &dataset = *m_samples.dataset;
    return FirstFeature
           + int(dataset.representation.empty() ? std::min(dataset.width(), mostFeatures) : 0);
}

QString ReviewModel::textOf(Index row, int column) const
{
    const Dataset &dataset = *m_samples.dataset;
    if (column >= FirstFeature) {
        const Column &own = columnOf(dataset, column - FirstFeature);
        const double value = dataset.features(row, column - FirstFeature);
        return own.type == ColumnType::Number && !std::isnan(value) ? QString::number(value, 'g', 7)
                                                                    : qs(cellText(own, value));
    }
    if (column == Name)
        return sampleName(&dataset, row);
    if (column == Label)
        return m_labelling.labels.contains(row) ? qs(m_labelling.labels.at(row)) : QString();
    if (hidesPrediction(row))
        return {};
    if (column == Predicted)
        return m_samples.predictedClass(row).empty() ? tr("no known class")
                                                     : qs(m_samples.predictedClass(row));
    if (column == Probability)
        return percentOf(m_samples.outcome->predictions.confidence(row));
    return !m_samples.unfamiliarity.empty() && m_samples.unfamiliarity[row] > unfamiliarAbove
               ? tr("unfamiliar")
               : QString();
}

QString ReviewModel::tipOf(Index row) const
{
    QStringList lines{textOf(row, Name)};
    if (hidesPrediction(row))
        return plainToolTip(lines.front() + tr("\nAn audit shows no prediction."));
    const auto probabilities = m_samples.outcome->predictions.probabilities.row(row);
    auto classes = std::views::iota(Index(0), probabilities.size()) | std::ranges::to<Indices>();
    std::ranges::stable_sort(classes, std::greater(),
                             [&](Index label) { return probabilities[label]; });
    for (const Index label : classes | std::views::take(3))
        lines << qs(m_samples.outcome->classNames[label]) + ": " + percentOf(probabilities[label]);
    return plainToolTip(lines.join('\n'));
}

QVariant ReviewModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Index row = m_rows[index.row()];
    const int column = index.column();
    if (role == Qt::DisplayRole)
        return textOf(row, column);
    if (role == Qt::ToolTipRole && column < FirstFeature)
        return tipOf(row);
    if (role == Qt::TextAlignmentRole
        && (column == Probability
            || (column >= FirstFeature
                && columnOf(*m_samples.dataset, column - FirstFeature).type == ColumnType::Number)))
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::FontRole && column == Label) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    return {};
}

QVariant ReviewModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0
        || section >= columnCount())
        return {};
    if (section >= FirstFeature)
        return qs(columnTitle(*m_samples.dataset, section - FirstFeature));
    return QStringList{tr("Sample"), tr("Your label"), tr("Predicted"), tr("Probability"),
                       tr("Looks")}
        .at(section);
}

} // namespace shiftlab
