#include "core/data/ReadOptions.h"

#include "core/data/images/OnnxOptions.h"

namespace shiftlab {
namespace {

void addRoles(Schema<ReadOptions> &schema)
{
    schema
        .add(&ReadOptions::features,
             {"features", "Features",
              "The variable with the features, or columns such as a+b or 2..9."})
        .add(&ReadOptions::labels, {"labels", "Labels",
                                    "The variable or column with the labels, or none. Columns such "
                                    "as a+b or 2..9 say yes or no to one class each."})
        .add(&ReadOptions::samples,
             {"samples", "Samples are", "Whether a sample is a row or a column of the features."})
        .add(&ReadOptions::names,
             {"names", "Names",
              "The variable or column with each sample's id or file name, or none."})
        .add(&ReadOptions::domains,
             {"domains", "Domains", "The variable or column with each sample's domain, or none."})
        .add(&ReadOptions::domain,
             {"domain", "Only the domain", "Which domain to read, of a file that holds several."})
        .add(&ReadOptions::ignore,
             {"ignore", "Ignore", "Columns to leave out, such as a+b or 2..9."})
        .add(&ReadOptions::keep,
             {"keep", "Keep", "Columns to use as features, which Shiftlab would leave out."});
}

void addValues(Schema<ReadOptions> &schema)
{
    schema
        .add(&ReadOptions::missing,
             {"missing", "Missing values",
              "What an empty cell, NaN or infinity does: stay a gap that the model fills, refuse "
              "the file, drop its row, or become its column's mean or zero."})
        .add(&ReadOptions::unlabelled,
             {"unlabelled", "No label is", "The label that marks an unlabelled row, or none."})
        .add(&ReadOptions::matchCase,
             {"match-case", "Match case", "Whether Cat and cat are two classes or categories."})
        .add(&ReadOptions::classes,
             {"classes", "Rename classes",
              "New names, such as Hund=dog+Welpe=dog. Classes that get one name are merged."})
        .add(&ReadOptions::number, {"number", "Numbers", "Columns to read as numbers."})
        .add(&ReadOptions::category, {"category", "Categories", "Columns to read as categories."})
        .add(&ReadOptions::yesNo, {"yes-no", "Yes or no", "Columns to read as yes or no."})
        .add(&ReadOptions::date, {"date", "Dates", "Columns to read as dates."});
}

void addLayout(Schema<ReadOptions> &schema)
{
    schema
        .add(&ReadOptions::sheet,
             {"sheet", "Sheet", "A workbook's sheet, by its name or its number from 1."})
        .add(&ReadOptions::header, {"header", "Header", "Whether a row names the table's columns."})
        .add(&ReadOptions::separator,
             {"separator", "Separator", "What stands between a table's cells."})
        .add(&ReadOptions::decimal, {"decimal", "Decimal mark", "Whether a half is 0.5 or 0,5."})
        .add(&ReadOptions::dateOrder,
             {"date-order", "Date order", "Whether 01/02/2024 is in February or in January."})
        .add(&ReadOptions::encoding,
             {"encoding", "Encoding",
              "For text that is not UTF-8 and has no byte-order mark, such as "
              "windows-1252."})
        .add(
            &ReadOptions::width,
            {"width", "Width", "The number of features of a LIBSVM file; 0 for its largest index."})
        .add(&ReadOptions::firstIndex,
             {"first-index", "First index", "The index of a LIBSVM file's first feature."});
}

void addOtherFiles(Schema<ReadOptions> &schema)
{
    schema
        .add(&ReadOptions::labelFile,
             {"label-file", "Label file", "A second file, with a label for each sample."})
        .add(&ReadOptions::nameFile,
             {"name-file", "Name file", "A second file, with a name for each sample."})
        .add(&ReadOptions::images,
             {"images", "Images", "The folder with the pictures that the samples' names refer to."})
        .add(&ReadOptions::backbone,
             {"backbone", "Backbone",
              "What turns pictures into features: a descriptor, a pretrained "
              "network or a weights file."})
        .add(&ReadOptions::white,
             {"white", "White is",
              "The value of white in pictures of more than 8 bits; 0 lets each picture decide."});
    // These reach the network through backboneArgumentOf().
    schema.parameters.append_range(onnxOptionsSchema().parameters);
}

void addHidden(Schema<ReadOptions> &schema)
{
    const auto hidden = [](const char *key, const char *label, const char *help) {
        return Parameter{.key = key, .label = label, .help = help, .advanced = true};
    };
    schema
        .add(&ReadOptions::expect,
             hidden("expect", "Expected columns", "The features of another dataset or a model."))
        .add(&ReadOptions::anchor,
             hidden("anchor", "Anchor", "The dataset's folder when its other paths were set."))
        .add(&ReadOptions::rules, hidden("rules", "Rules", "The version whose guesses apply."))
        .add(&ReadOptions::order, hidden("order", "Column order",
                                         "The header whose order version 0.2 gave the features."));
}

} // namespace

const Schema<ReadOptions> &readOptionsSchema()
{
    static const auto schema = [] {
        Schema<ReadOptions> all;
        for (const auto add : {addRoles, addValues, addLayout, addOtherFiles, addHidden})
            add(all);
        return all;
    }();
    return schema;
}

} // namespace shiftlab
