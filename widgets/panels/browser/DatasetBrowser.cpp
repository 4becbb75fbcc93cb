#include "widgets/panels/browser/DatasetBrowser.h"

#include "widgets/document/Document.h"
#include "widgets/panels/browser/ClassList.h"
#include "widgets/panels/browser/ThumbnailGrid.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QSplitter>
#include <QTabBar>
#include <QTableView>

namespace shiftlab {
namespace {

enum Mode { Pictures, Features };

QString factsOf(const Dataset &dataset)
{
    const std::string &made = dataset.representation;
    Strings facts{counted(dataset.size(), "sample"),
                  counted(dataset.width(), made.empty() ? "feature" : made + " feature")};
    if (dataset.hasLabels())
        facts.push_back(counted(dataset.classCount(), "class"));
    facts.append_range(dataset.notes);
    if (dataset.width() > SampleModel::mostFeatureColumns)
        facts.push_back(
            fmt::format("the table shows the first {} features", SampleModel::mostFeatureColumns));
    return qs(joined(facts, "  ·  "));
}

} // namespace

DatasetBrowser::DatasetBrowser(Document &document, QWidget *parent)
    : QStackedWidget(parent),
      m_document(document),
      m_advice(hintLabel()),
      m_title(headingLabel({})),
      m_facts(hintLabel()),
      m_selectedOnly(new QCheckBox),
      m_mode(new QTabBar),
      m_classes(new ClassList),
      m_table(new QTableView)
{
    m_advice->setAlignment(Qt::AlignCenter);
    addWidget(m_advice);
    addWidget(buildContent());

    connect(m_classes, &ClassList::currentRowChanged, this, &DatasetBrowser::filterSamples);
    connect(m_selectedOnly, &QCheckBox::clicked, this, &DatasetBrowser::filterSamples);
    connect(&document, &Document::selectionChanged, this, &DatasetBrowser::followSelection);
    browse({});
}

QWidget *DatasetBrowser::buildContent()
{
    m_table->setObjectName("samples");
    m_table->setModel(&m_samples);
    styleTable(*m_table);
    m_table->horizontalHeader()->setResizeContentsPrecision(100);
    // The widest value of four digits, with room for the cell's margins.
    m_table->horizontalHeader()->setDefaultSectionSize(
        fontMetrics().horizontalAdvance(" -8.888e+88  "));
    auto *samples = new QStackedWidget;
    samples->addWidget(new ThumbnailGrid(m_samples));
    samples->addWidget(m_table);
    m_mode->addTab(tr("Pictures"));
    m_mode->addTab(tr("Features"));
    m_mode->setDrawBase(false);
    connect(m_mode, &QTabBar::currentChanged, samples, &QStackedWidget::setCurrentIndex);

    auto *splitter = new QSplitter;
    splitter->addWidget(m_classes);
    splitter->addWidget(samples);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({28 * fontMetrics().averageCharWidth(), 600});

    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_selectedOnly->setObjectName("selected-only");
    auto *heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(m_selectedOnly);
    heading->addWidget(m_mode);
    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 10, 12, 8);

    m_classes->setFrameShape(QFrame::NoFrame);
    m_table->setFrameShape(QFrame::NoFrame);
    layout->addLayout(heading);
    layout->addWidget(m_facts);
    layout->addWidget(splitter, 1);
    return content;
}

void DatasetBrowser::browse(const std::string &name)
{
    const SharedDataset dataset = m_document.dataset(name);
    setCurrentIndex(dataset ? 1 : 0);
    if (name.empty())
        m_advice->setText(tr("Import a dataset, or drop one on the window."));
    else if (const std::string problem = m_document.datasetProblem(name); problem.empty())
        m_advice->setText(tr("Loading…"));
    else
        m_advice->setText(qs(problem)
                          + tr("\n\nIts results are kept. If it has moved, use Data > Locate."));

    if (std::exchange(m_dataset, dataset) == dataset)
        return;
    if (!dataset) {
        m_samples.show({}, {});
        return;
    }
    m_title->setText(qs(dataset->name));
    m_facts->setText(factsOf(*dataset));
    m_classes->display(*dataset);
    m_mode->setVisible(dataset->images != nullptr);
    m_mode->setCurrentIndex(dataset->images ? Pictures : Features);
    followSelection();
}

void DatasetBrowser::followSelection()
{
    const std::size_t count = m_dataset ? m_document.selection()[m_dataset->name].size() : 0;
    m_selectedOnly->setText(tr("Only the %1 selected").arg(count));
    m_selectedOnly->setVisible(count > 0);
    m_selectedOnly->setChecked(count > 0);
    filterSamples();
}

void DatasetBrowser::filterSamples()
{
    if (!m_dataset)
        return;
    const Indices selected = m_document.selection()[m_dataset->name];
    const std::optional<int> label = m_classes->chosenLabel();
    Indices rows;
    for (Index row = 0; row < m_dataset->size(); ++row) {
        if ((!label || m_dataset->labels[row] == *label)
            && (!m_selectedOnly->isChecked() || std::ranges::binary_search(selected, row))) {
            rows.push_back(row);
        }
    }
    m_samples.show(m_dataset, std::move(rows));
    m_table->resizeColumnToContents(SampleModel::NameColumn);
    m_table->resizeColumnToContents(SampleModel::ClassColumn);
    // Measuring a column takes time, so the later columns of a wide table keep the usual width.
    constexpr int mostMeasured = 60;
    for (int i = 0; i < std::min(int(m_dataset->columns.size()), mostMeasured); ++i)
        m_table->resizeColumnToContents(SampleModel::FirstFeatureColumn + i);
}

} // namespace shiftlab
