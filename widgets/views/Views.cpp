#include "widgets/views/Views.h"

#include <QCoreApplication>

namespace shiftlab {

void prepareViews()
{
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

std::vector<View *> createViews(Document & /*document*/, RunQueue & /*queue*/)
{
    return {};
}

} // namespace shiftlab
