#pragma once

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QLabel>

namespace shiftlab {

/// An error beside its cause; hidden while there is none.
class ProblemLabel : public QLabel
{
public:
    ProblemLabel()
    {
        setObjectName("problem");
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setForegroundRole(errorRole);
        hide();
    }

    void report(const QString &problem)
    {
        setText(capitalised(problem));
        setVisible(!problem.isEmpty());
    }
};

} // namespace shiftlab
