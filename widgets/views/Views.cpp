#include "widgets/views/Views.h"

#include "widgets/views/embedding/EmbeddingView.h"
#include "widgets/views/geodesics/GeodesicsView.h"
#include "widgets/views/results/ChartsView.h"
#include "widgets/views/results/TrainingCurvesView.h"
#include "widgets/views/retrieval/RetrievalView.h"
#include "widgets/views/transfer/HierarchyView.h"
#include "widgets/views/transfer/TransferView.h"

namespace shiftlab {

std::vector<View *> createViews(Document &document, RunQueue &queue)
{
    return {new ChartsView(document),    new EmbeddingView(document),
            new GeodesicsView(document), new TrainingCurvesView(document, queue),
            new RetrievalView(document), new HierarchyView(document),
            new TransferView(document)};
}

} // namespace shiftlab
