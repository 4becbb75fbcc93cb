#include "widgets/views/Views.h"

#include "widgets/views/embedding/EmbeddingView.h"
#include "widgets/views/geodesics/GeodesicsView.h"
#include "widgets/views/results/ChartsView.h"
#include "widgets/views/results/TrainingCurvesView.h"
#include "widgets/views/retrieval/RetrievalView.h"

namespace shiftlab {

std::vector<View *> createViews(Document &document, RunQueue &queue)
{
    return {new ChartsView(document), new EmbeddingView(document), new GeodesicsView(document),
            new TrainingCurvesView(document, queue), new RetrievalView(document)};
}

} // namespace shiftlab
