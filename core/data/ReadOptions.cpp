#include "core/data/ReadOptions.h"

namespace shiftlab {

const Schema<ReadOptions> &readOptionsSchema()
{
    static const auto schema =
        Schema<ReadOptions>()
            .add(&ReadOptions::features,
                 {"features", "Features",
                  "The variable with the features, or columns such as a+b or 2..9."})
            .add(&ReadOptions::labels,
                 {"labels", "Labels", "The variable or column with the labels, or none."})
            .add(&ReadOptions::samples, {"samples", "Samples are",
                                         "Whether a sample is a row or a column of the features."})
            .add(&ReadOptions::names,
                 {"names", "Names",
                  "The variable or column with each sample's id or file name, or none."})
            .add(&ReadOptions::domains,
                 {"domains", "Domains",
                  "The variable or column with each sample's domain, or none."})
            .add(&ReadOptions::domain, {"domain", "Only the domain",
                                        "Which domain to read, of a file that holds several."})
            .add(&ReadOptions::ignore,
                 {"ignore", "Ignore", "Columns to leave out, such as a+b or 2..9."})
            .add(&ReadOptions::missing,
                 {"missing", "Missing values",
                  "What an empty cell, NaN or infinity does: refuse the file, drop its "
                  "row, or become its column's mean or zero."})
            .add(&ReadOptions::header,
                 {"header", "Header", "Whether a row names the table's columns."})
            .add(&ReadOptions::separator,
                 {"separator", "Separator", "What stands between a table's cells."})
            .add(&ReadOptions::decimal,
                 {"decimal", "Decimal mark", "Whether a half is 0.5 or 0,5."})
            .add(&ReadOptions::encoding,
                 {"encoding", "Encoding",
                  "For text that is not UTF-8 and has no byte-order mark, such as "
                  "windows-1252."})
            .add(&ReadOptions::width,
                 {"width", "Width",
                  "The number of features of a LIBSVM file; 0 for its largest index."})
            .add(&ReadOptions::firstIndex,
                 {"first-index", "First index", "The index of a LIBSVM file's first feature."})
            .add(&ReadOptions::labelFile,
                 {"label-file", "Label file", "A second file, with a label for each sample."})
            .add(&ReadOptions::nameFile,
                 {"name-file", "Name file", "A second file, with a name for each sample."})
            .add(&ReadOptions::images,
                 {"images", "Images",
                  "The folder with the pictures that the samples' names refer to."})
            .add(&ReadOptions::backbone,
                 {"backbone", "Backbone",
                  "What turns pictures into features: a descriptor, a pretrained "
                  "network or a weights file."})
            .add(&ReadOptions::order,
                 {.key = "order",
                  .label = "Column order",
                  .help = "Another table's header, a+b+c, whose order the features take.",
                  .advanced = true})
            .add(&ReadOptions::anchor,
                 {.key = "anchor",
                  .label = "Anchor",
                  .help = "The dataset's folder when its other paths were set.",
                  .advanced = true});
    return schema;
}

} // namespace shiftlab
