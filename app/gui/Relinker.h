#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

/// Loads the datasets of a session that is opened, and offers to find what has moved.
class Relinker : public QObject
{
    Q_OBJECT

public:
    explicit Relinker(Workbench &workbench);

    /// Asks where a dataset is now, and looks for whatever else is missing near it.
    void locate(const DatasetRecord &record);

private:
    void locateSideFile(const Path &path);
    Path askPlaceOf(const Path &path, const std::string &name);
    void relinkNear(const Path &place, const std::string &dataset);
    void reload(std::vector<DatasetRecord> records);
    void offerHelp();

    Workbench &m_workbench;
    bool m_reloading = false;
};

} // namespace shiftlab
