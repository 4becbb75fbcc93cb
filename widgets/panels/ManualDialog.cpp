#include "widgets/panels/ManualDialog.h"

#include "core/platform/Process.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace shiftlab {

namespace {

constexpr int pictureWidth = 760;

/// Shrinks the screenshots to the page.
class PageBrowser final : public QTextBrowser
{
    QVariant loadResource(int type, const QUrl &name) override
    {
        if (type != QTextDocument::ImageResource)
            return {};
        const QImage picture(name.toLocalFile());
        if (picture.isNull())
            return {};
        QImage shown =
            picture.scaledToWidth(std::min(picture.width(), int(pictureWidth * devicePixelRatio())),
                                  Qt::SmoothTransformation);
        shown.setDevicePixelRatio(std::max(1.0, double(shown.width()) / pictureWidth));
        return shown;
    }
};

QString anchorOf(const QString &heading)
{
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

/// Gives the text room to breathe, and each heading an anchor.
void polishPage(QTextDocument &page, const QColor &rule)
{
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isPlain =
            !cursor.currentTable() && !format.hasProperty(QTextFormat::BlockCodeFence);
        format.setTopMargin(format.headingLevel() > 0 ? 22 : isPlain ? 5 : 0);
        format.setBottomMargin(isPlain ? 7 : 0);
        cursor.setBlockFormat(format);
        if (format.headingLevel() > 0) {
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
    }
    for (QTextFrame *frame : page.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderBrush(rule);
            format.setCellPadding(5);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualDialog::ManualDialog(QWidget *parent) : QDialog(parent), m_browser(new PageBrowser)
{
    setWindowTitle(tr("Shiftlab manual"));
    m_browser->setOpenLinks(false);
    m_browser->setFrameShape(QFrame::NoFrame);
    connect(m_browser, &QTextBrowser::anchorClicked, this,
            [this](const QUrl &link) { follow(m_trail.back().resolved(link)); });

    auto *back = new QPushButton(tr("Back"));
    back->setAutoDefault(false);
    back->setShortcut(QKeySequence::Back);
    connect(back, &QPushButton::clicked, this, [this] {
        if (m_trail.size() > 1) {
            m_trail.pop_back();
            follow(m_trail.takeLast());
        }
    });
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(back, 0, Qt::AlignLeft);
    layout->addWidget(m_browser);
    resize(pictureWidth + 100, 680);
}

void ManualDialog::showPage(const QString &link)
{
    const Path folder = programPath().parent_path().parent_path() / "share/doc/shiftlab/docs/";
    follow(QUrl::fromLocalFile(qs(folder)).resolved(link));
}

void ManualDialog::follow(const QUrl &url)
{
    if (!url.isLocalFile()) {
        QDesktopServices::openUrl(url);
        return;
    }
    m_trail << url;
    QFile file(url.toLocalFile());
    QTextDocument &page = *m_browser->document();
    page.clear();
    page.setBaseUrl(url.adjusted(QUrl::RemoveFilename | QUrl::RemoveFragment));
    if (file.open(QIODevice::ReadOnly))
        page.setMarkdown(QString::fromUtf8(file.readAll()));
    else
        page.setPlainText(tr("%1 cannot be read: %2").arg(file.fileName(), file.errorString()));
    page.setDocumentMargin(24);
    polishPage(page, palette().color(QPalette::Mid));
    show();
    m_browser->verticalScrollBar()->setValue(0);
    m_browser->scrollToAnchor(url.fragment());
}

} // namespace shiftlab
