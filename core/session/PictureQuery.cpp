#include "core/session/PictureQuery.h"

#include "core/base/Threads.h"
#include "core/data/Origin.h"
#include "core/data/images/Extraction.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/images/OnnxOptions.h"
#include "core/deep/Backbones.h"

namespace shiftlab {

std::string backboneOfQueries(const Session &session, const RunResult &run)
{
    if (const DatasetRecord *record = session.findDataset(run.spec.task.target())) {
        if (std::string chosen = backboneArgumentOf(anchored(record->origin).options);
            !chosen.empty())
            return chosen;
    }
    // A feature file that Shiftlab wrote says what made it.
    return run.outcomeAs<Retrieved>()->index.backbone.name;
}

Matrix pictureFeatures(const Path &file, const std::string &backbone, RunContext &context)
{
    requireReadableFile(file);
    if (backbone.empty())
        throw InputError("the database's features were not made by Shiftlab, so a picture cannot "
                         "be given the same ones; import the images instead");
    const auto extractor = makeExtractor(backbone, makeNetworkExtractor, context);
    try {
        const Picture picture = decodePicture(readFile(file), extractor->shorterSide());
        const ThreadBudget oneCore(1);
        return extractor->extract({&picture, 1}).cast<double>();
    } catch (const InputError &error) {
        throw InputError("{}: {}", file.string(), error.what());
    }
}

} // namespace shiftlab
