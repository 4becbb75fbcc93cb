#pragma once

#include <QTimer>

namespace shiftlab {

/// A timer for work that many signals ask for: connect them to request(), and `action` runs once,
/// `milliseconds` after the first.
class Debounce : public QTimer
{
public:
    template <typename Action>
    Debounce(int milliseconds, Action action)
    {
        setSingleShot(true);
        setInterval(milliseconds);
        callOnTimeout(std::move(action));
    }

    void request()
    {
        if (!isActive())
            start();
    }
};

} // namespace shiftlab
