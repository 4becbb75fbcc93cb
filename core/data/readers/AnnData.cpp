#include "core/data/readers/AnnData.h"

#include "core/data/readers/Cells.h"
#include "core/data/readers/Table.h"

namespace shiftlab {
namespace {

Strings listAt(ArrayFile &file, const std::string &name)
{
    const ArrayInfo *array = file.find(name);
    return array && array->unusable == "empty" ? Strings() : file.readList(file.named(name));
}

/// A code is an index into the categories, or -1 for none.
Strings decoded(ArrayFile &file, const std::string &codes, const Strings &categories)
{
    Strings cells;
    for (const double code : file.readNumbers(file.named(codes))) {
        if (!(code >= -1 && code < double(categories.size())))
            throw InputError("{} has the code {}, for {}", codes, code,
                             counted(std::ssize(categories), "value"));
        cells.push_back(code < 0 ? "" : categories[std::size_t(code)]);
    }
    return cells;
}

/// A plain array, or `values` with a `mask` that marks the gaps. Empty if it is neither.
Strings plainCells(ArrayFile &file, const std::string &path)
{
    if (file.find(path))
        return listAt(file, path);
    if (!file.find(path + "/values") || !file.find(path + "/mask"))
        return {};
    Strings cells = listAt(file, path + "/values");
    const Strings mask = listAt(file, path + "/mask");
    for (std::size_t row = 0; row < std::min(cells.size(), mask.size()); ++row)
        cells[row] = mask[row] == "0" ? cells[row] : "";
    return cells;
}

TableColumn obsColumn(ArrayFile &file, const std::string &name, Index rows)
{
    const std::string path = "obs/" + name;
    const std::string oldCategories = "obs/__categories/" + name; // Before AnnData 0.8.
    TableColumn column{.name = name};
    Strings cells;
    if (file.find(path + "/codes") || file.find(oldCategories)) {
        column.type = ColumnType::Category;
        cells = file.find(oldCategories)
                    ? decoded(file, path, listAt(file, oldCategories))
                    : decoded(file, path + "/codes", plainCells(file, path + "/categories"));
    } else {
        cells = plainCells(file, path);
    }
    if (std::ssize(cells) != rows)
        throw InputError("{} is not a list with an entry for each of {}", path,
                         counted(rows, "sample"));
    for (const std::string &cell : cells)
        column.texts.add(guarded(cell));
    return column;
}

/// The row names of `obs` or `var`.
Strings indexOf(ArrayFile &file, const std::string &frame)
{
    const Strings name = file.attribute(frame, "_index");
    if (name.size() != 1)
        throw InputError("its {} is not a data frame as AnnData 0.7 and later write them; save the "
                         "file again with a newer version",
                         frame);
    return plainCells(file, frame + '/' + name.front());
}

bool isMatrix(const ArrayInfo &array)
{
    return array.name == "X" || array.name == "raw/X" || array.name.starts_with("layers/")
           || array.name.starts_with("obsm/");
}

const ArrayInfo &chosenMatrix(const ArrayFile &file, const std::string &option)
{
    const std::string wanted = option.empty() ? "X" : option;
    Arrays matrices;
    for (const ArrayInfo &array : file.arrays()) {
        if (!isMatrix(array) || array.isText)
            continue;
        if (array.name == wanted || array.name == "layers/" + wanted
            || array.name == "obsm/" + wanted)
            return file.named(array.name);
        matrices.push_back(array);
    }
    throw InputError("there is no matrix {}; it holds {}, for features=NAME", wanted,
                     listed(matrices));
}

} // namespace

bool isAnnData(ArrayFile &file)
{
    return file.attribute("/", "encoding-type") == Strings{"anndata"}
           || (file.find("X") && (file.find("obs") || !file.attribute("obs", "_index").empty()));
}

Strings annDataFields(ArrayFile &file)
{
    Strings fields = file.attribute("obs", "column-order");
    for (const ArrayInfo &array : file.arrays()) {
        if (isMatrix(array))
            fields.push_back(array.name);
    }
    return fields;
}

Samples readAnnData(ArrayFile &file, const ReadOptions &options, const std::stop_token &stop)
{
    const ArrayInfo &matrix = chosenMatrix(file, options.features);
    requireRoomFor(double(matrix.rows), double(matrix.columns), 2);
    const Strings rowNames = indexOf(file, "obs");
    if (std::ssize(rowNames) != matrix.rows)
        throw InputError("{} does not match {} in obs", listed({matrix}),
                         counted(std::ssize(rowNames), "row"));

    Table obs{.columns = {{.name = "obs_names", .texts = rowNames, .role = FieldRole::Names}}};
    for (const std::string &name : file.attribute("obs", "column-order"))
        obs.columns.push_back(obsColumn(file, name, matrix.rows));
    obs.numbers.resize(matrix.rows, obs.width());
    ReadOptions obsOptions = options;
    obsOptions.features.clear();
    obsOptions.expect.clear();
    obsOptions.keep.clear(); // It names columns of the matrix.
    Samples samples = annotationsOf(std::move(obs), obsOptions);

    samples.features = file.read(matrix, false, stop);
    samples.reading["features"] = matrix.name;
    samples.representation = recordedBackbone(file);
    if (!matrix.name.starts_with("obsm/")) {
        const Strings names = indexOf(file, matrix.name == "raw/X" ? "raw/var" : "var");
        if (std::ssize(names) != matrix.columns)
            throw InputError("{} does not match {} in var", listed({matrix}),
                             counted(std::ssize(names), "row"));
        for (const std::string &name : names)
            samples.columns.push_back({name});
        makeNamesDistinct(samples.columns);
    }
    return samples;
}

} // namespace shiftlab
