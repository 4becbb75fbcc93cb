#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

class DataActions;
class RunActions;
class SessionActions;
struct Study;

/// Experiment files, the standard studies, and reports.
class StudyActions : public QObject
{
    Q_OBJECT

public:
    StudyActions(Workbench &workbench, SessionActions &sessions, DataActions &data,
                 RunActions &runs, QMenu &menu);

    /// Runs an experiment file or a preset in a new session.
    void open(const Path &file);

private:
    void start(const Study &study);

    Workbench &m_workbench;
    SessionActions &m_sessions;
    DataActions &m_data;
    RunActions &m_runs;
};

} // namespace shiftlab
