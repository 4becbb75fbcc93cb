#pragma once

#include "core/run/Task.h"

namespace shiftlab {

/// Tasks named as papers name them: "A→W" for amazon to webcam.
class TaskNames
{
public:
    explicit TaskNames(const std::vector<Task> &tasks);

    /// The task must be one of those given.
    std::string operator()(const Task &task) const;

    /// "A: amazon, W: webcam."
    std::string key() const;

private:
    std::map<std::string, std::string> m_tags; ///< By dataset.
};

} // namespace shiftlab
