#pragma once

#include "core/base/RunContext.h"

#include <nlohmann/json_fwd.hpp>

namespace shiftlab::cli {

using Json = nlohmann::ordered_json;

void printJson(const Json &value);

/// One line on standard error.
void printMessage(std::string_view text);

/// Aligned columns under a header row. Columns of numbers are set to the right.
void printTable(const std::vector<Strings> &rows);

/// Draws a bar on standard error while it lives, if that is a terminal.
class ProgressBar
{
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar &) = delete;
    ProgressBar &operator=(const ProgressBar &) = delete;

    ProgressSink sink();

    /// Reports to this bar.
    RunContext &context() { return m_context; }

private:
    void draw(const Progress &progress);

    Stopwatch m_stopwatch;
    double m_lastDrawn = -1;
    RunContext m_context;
};

} // namespace shiftlab::cli
