#pragma once

#include "core/run/Run.h"

#include <QWidget>

class QTreeWidget;

namespace shiftlab {

class Document;

/// The session's datasets, with a button on each for each role that it can play.
class DatasetPanel : public QWidget
{
    Q_OBJECT

public:
    explicit DatasetPanel(Document &document, QWidget *parent = nullptr);

    /// The highlighted dataset, if any.
    std::string currentName() const;

    void setCurrent(const std::string &name);

    /// A dataset that holds another role trades places.
    void assign(Side side, const std::string &name);
    /// Adds a source to an adaptation task, or takes one of several away.
    void toggleSource(const std::string &name);
    void swapRoles();

Q_SIGNALS:
    void currentChanged();
    void browseRequested();

private:
    void refresh();
    void rebuild();
    QWidget *roleButtons(const std::string &name);

    Document &m_document;
    QTreeWidget *m_list;
    Strings m_names;                  ///< Those that the list has rows for.
    const KindInfo *m_kind = nullptr; ///< Whose roles the buttons show.
};

} // namespace shiftlab
