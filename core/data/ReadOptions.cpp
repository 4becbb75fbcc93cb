#include "core/data/ReadOptions.h"

namespace shiftlab {

const Schema<ReadOptions> &readOptionsSchema()
{
    static const auto schema =
        Schema<ReadOptions>()
            .add(&ReadOptions::features, {.key = "features",
                                          .label = "Features",
                                          .help = "The variable or columns with the features."})
            .add(&ReadOptions::labels, {.key = "labels",
                                        .label = "Labels",
                                        .help = "The variable or column with the labels, or none."})
            .add(&ReadOptions::samples,
                 {.key = "samples",
                  .label = "Samples are",
                  .help = "Whether a sample is a row or a column of the features."});
    return schema;
}

} // namespace shiftlab
