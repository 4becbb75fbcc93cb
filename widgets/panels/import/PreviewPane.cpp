#include "widgets/panels/import/PreviewPane.h"

#include "core/data/CellText.h"
#include "widgets/models/CellTableView.h"
#include "widgets/panels/import/ColumnEditor.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"

#include <QBoxLayout>
#include <QPainter>
#include <QTabBar>
#include <QTabWidget>

#include <cmath>

namespace shiftlab {
namespace {

constexpr std::size_t mostClassesShown = 2000;

CellTable rowTable(const Dataset &head)
{
    CellTable table;
    if (!head.sampleNames.empty())
        table.headers << PreviewPane::tr("Name");
    if (head.hasLabels())
        table.headers << PreviewPane::tr("Class");
    for (Index column = 0; column < head.width(); ++column)
        table.headers << qs(columnTitle(head, column));
    for (Index row = 0; row < head.size(); ++row) {
        std::vector<Cell> &cells = table.rows.emplace_back(int(row)).cells;
        if (!head.sampleNames.empty())
            cells.push_back({qs(head.sampleNames[row])});
        if (head.hasLabels())
            cells.push_back({.text = qs(head.classOf(row)), .emphasis = Cell::Emphasis::Strong});
        for (Index column = 0; column < head.width(); ++column) {
            const double value = head.features(row, column);
            const Column &kind = columnOf(head, column);
            cells.push_back(kind.type == ColumnType::Number && !std::isnan(value)
                                ? Cell{QString::number(value, 'g', 7), value}
                                : Cell{qs(cellText(kind, value))});
        }
    }
    return table;
}

CellTable classTable(const DomainPreview &domain)
{
    CellTable table{{PreviewPane::tr("Class"), PreviewPane::tr("Samples")}};
    for (std::size_t i = 0; i < std::min(domain.classSizes.size(), mostClassesShown); ++i) {
        const Index size = domain.classSizes[i];
        table.rows.push_back(
            {int(i), {{qs(domain.head.classNames[i])}, {QString::number(size), size}}});
    }
    return table;
}

QPixmap pictureStrip(const std::vector<Picture> &pictures, qreal pixelRatio)
{
    constexpr int side = 56;
    constexpr int step = side + 4;
    QPixmap strip(QSize(step * int(pictures.size()), side) * pixelRatio);
    strip.setDevicePixelRatio(pixelRatio);
    strip.fill(Qt::transparent);
    QPainter painter(&strip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int i = 0; i < std::ssize(pictures); ++i) {
        const auto &[width, height, rgb] = pictures[i];
        const int square = std::min(width, height);
        painter.drawImage(
            QRect(i * step, 0, side, side),
            QImage(rgb.data(), width, height, 3 * qsizetype(width), QImage::Format_RGB888),
            QRect((width - square) / 2, (height - square) / 2, square, square));
    }
    return strip;
}

std::string summaryOf(const DomainPreview &domain)
{
    const std::string shape = domain.width == 0 ? counted(domain.size, "image")
                                                : counted(domain.size, "sample") + ", "
                                                      + counted(domain.width, "feature");
    return shape + ", "
           + (domain.head.hasLabels() ? counted(domain.head.classCount(), "class") : "no labels");
}

} // namespace

PreviewPane::PreviewPane(QWidget *parent)
    : QWidget(parent),
      m_domains(new QTabBar),
      m_summary(headingLabel({})),
      m_problem(new ProblemLabel),
      m_pictures(new QLabel),
      m_pages(new QTabWidget),
      m_editor(new ColumnEditor(this)),
      m_rows(new CellTableView("rows")),
      m_classes(new CellTableView("classes")),
      m_notes(hintLabel())
{
    m_summary->setObjectName("summary");
    m_domains->setExpanding(false);
    m_domains->setAutoHide(true);
    m_pictures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_rows->horizontalHeader()->setStretchLastSection(false);
    m_classes->horizontalHeader()->setStretchLastSection(false);
    auto *tables = new QHBoxLayout;
    m_editor->hide();
    m_pages->setObjectName("pages");
    m_pages->setDocumentMode(true);
    m_pages->setTabBarAutoHide(true);
    m_pages->addTab(m_rows, tr("First rows"));
    tables->addWidget(m_pages, 3);
    tables->addWidget(m_classes, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget *widget : QWidgetList{m_domains, m_summary, m_problem, m_pictures})
        layout->addWidget(widget);
    layout->addLayout(tables, 1);
    layout->addWidget(m_notes);
    layout->addStretch();
    connect(m_domains, &QTabBar::currentChanged, this, &PreviewPane::showDomain);
    showDomain();
}

void PreviewPane::display(Preview preview)
{
    const QSignalBlocker quiet(m_domains);
    const int current = m_domains->currentIndex();
    m_preview = std::move(preview);
    while (m_domains->count() > 0)
        m_domains->removeTab(0);
    for (const DomainPreview &domain : m_preview.domains)
        m_domains->addTab(plainMenuText(qs(domain.head.name)));
    m_domains->setCurrentIndex(current);
    if (m_preview.problem.empty()) {
        m_columns = m_preview.columns;
        m_editor->display(m_preview);
    }
    if (m_columns.empty() && m_pages->count() > 1)
        m_pages->removeTab(0);
    else if (!m_columns.empty() && m_pages->count() == 1)
        m_pages->setCurrentIndex(m_pages->insertTab(0, m_editor, tr("Columns")));
    showDomain();
}

void PreviewPane::showDomain()
{
    const bool readable = !m_preview.domains.empty();
    const DomainPreview none;
    const DomainPreview &domain = readable ? m_preview.domains[m_domains->currentIndex()] : none;
    m_summary->setText(readable                    ? qs(summaryOf(domain))
                       : m_preview.problem.empty() ? tr("Reading…")
                                                   : tr("It cannot be read this way"));
    m_problem->report(qs(m_preview.problem));
    m_pictures->setVisible(!domain.pictures.empty());
    if (!domain.pictures.empty())
        m_pictures->setPixmap(pictureStrip(domain.pictures, devicePixelRatioF()));
    m_rows->setTable(rowTable(domain.head));
    m_pages->setVisible(readable || !m_columns.empty());
    m_classes->setTable(classTable(domain));
    m_classes->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_classes->setVisible(domain.head.hasLabels());
    m_notes->setText(qs(joined(domain.head.notes, "\n")));
    m_notes->setVisible(!domain.head.notes.empty());
}

} // namespace shiftlab
