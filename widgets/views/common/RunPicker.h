#pragma once

#include "core/run/Run.h"

#include <QPushButton>

class QListWidget;

namespace shiftlab {

class Document;

/// A button that says how many of a task's runs a view shows, with a list in which to tick them.
/// The ticks carry over to the same methods on another task, and new runs arrive ticked.
class RunPicker : public QPushButton
{
    Q_OBJECT

public:
    explicit RunPicker(const Document &document);

    /// Takes the runs to list, and returns those that are ticked.
    std::vector<SharedRun> tickedAmong(std::vector<SharedRun> offered);

    void save(Parameters &settings) const;
    void restore(const Parameters &settings);

Q_SIGNALS:
    void changed();

private:
    struct Ticks
    {
        std::vector<int> ids;
        int firstUnseenId = 0;
    };

    std::vector<SharedRun> ticked() const;
    void fillList();
    void setTicks(std::optional<std::vector<int>> ids);

    const Document &m_document;
    QListWidget *m_list;
    std::vector<SharedRun> m_offered;
    std::optional<Ticks> m_ticks; ///< Absent until the user chooses.
};

} // namespace shiftlab
