#include "core/base/Memory.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/StoredValues.h"

#include <hdf5.h>

#include <ranges>

namespace shiftlab {
namespace {

/// Owns an HDF5 object of any kind.
class Handle
{
public:
    explicit Handle(hid_t id) : m_id(id)
    {
        if (id < 0)
            throw InputError("it is damaged, cut short, or not a file that HDF5 {}.{} reads",
                             H5_VERS_MAJOR, H5_VERS_MINOR);
    }
    ~Handle() { H5Idec_ref(m_id); }
    Handle(const Handle &) = delete;
    Handle &operator=(const Handle &) = delete;

    operator hid_t() const { return m_id; }

private:
    hid_t m_id;
};

hid_t openQuietly(const Path &path)
{
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    return H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
}

using Shape = std::vector<hsize_t>;

Shape shapeOf(hid_t space)
{
    Shape shape(std::max(H5Sget_simple_extent_ndims(space), 0));
    H5Sget_simple_extent_dims(space, shape.data(), nullptr);
    return shape;
}

/// The shape of the blocks in which a dataset is read, so that reading can be cancelled between
/// them. A block is made of whole chunks, so that no chunk is decompressed twice.
Shape slabFor(hid_t dataset, const Shape &shape)
{
    constexpr double valuesPerSlab = 1 << 20;
    Shape slab(shape.size(), 1);
    H5Pget_chunk(Handle(H5Dget_create_plist(dataset)), int(slab.size()), slab.data());
    for (std::size_t axis = slab.size(); axis-- > 0;) {
        const double size = std::ranges::fold_left(slab, 1.0, std::multiplies());
        const auto chunks = hsize_t(valuesPerSlab / std::max(size, 1.0));
        slab[axis] = std::clamp<hsize_t>(slab[axis] * std::max<hsize_t>(chunks, 1), 1, shape[axis]);
    }
    return slab;
}

/// Moves to the next slab, if there is one.
bool advance(Shape &start, const Shape &slab, const Shape &shape)
{
    for (std::size_t axis = start.size(); axis-- > 0; start[axis] = 0) {
        start[axis] += slab[axis];
        if (start[axis] < shape[axis])
            return true;
    }
    return false;
}

/// `read` fills a buffer with `count` strings of the type, whose length is fixed or variable.
Strings textsOf(hid_t type, Index count, const std::function<void(void *)> &read)
{
    Strings texts;
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char *> pointers(count);
        read(static_cast<void *>(pointers.data()));
        for (char *text : pointers) {
            texts.emplace_back(text ? text : "");
            H5free_memory(text);
        }
        return texts;
    }
    const std::size_t size = H5Tget_size(type);
    requireMemory(double(size) * double(count), "a list of text");
    std::string bytes(size * count, '\0');
    read(bytes.data());
    for (Index i = 0; i < count; ++i)
        texts.emplace_back(trimmed(bytes.substr(i * size, size).c_str()));
    return texts;
}

class Hdf5File final : public ArrayFile
{
public:
    explicit Hdf5File(const Path &path) : m_file(openQuietly(path))
    {
        Strings datasets;
        const auto collect = [](hid_t, const char *name, const H5O_info2_t *info, void *names) {
            if (info->type == H5O_TYPE_DATASET)
                static_cast<Strings *>(names)->emplace_back(name);
            return herr_t(0);
        };
        if (H5Ovisit3(m_file, H5_INDEX_NAME, H5_ITER_INC, collect, &datasets, H5O_INFO_BASIC) < 0)
            throw InputError("the file is damaged or cut short");
        for (const std::string &name : datasets)
            add(describe(name));
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        Matrix matrix = allocateFeatures(array.rows, array.columns);
        readInto(matrix.data(), array, H5T_NATIVE_DOUBLE, stop);
        if (transposed)
            return StoredValues{matrix.data()}.converted(array.rows, array.columns, true, stop);
        return matrix;
    }

    Strings readText(const ArrayInfo &array) override
    {
        const Handle type(H5Dget_type(open(array.name)));
        return textsOf(type, array.size(), [&](void *to) { readInto(to, array, type); });
    }

    Strings attribute(const std::string &owner, const std::string &name) override
    {
        if (H5Aexists_by_name(m_file, owner.c_str(), name.c_str(), H5P_DEFAULT) <= 0)
            return {};
        const Handle attribute(
            H5Aopen_by_name(m_file, owner.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
        const Handle type(H5Aget_type(attribute));
        const Index count = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute)));
        if (count <= 0)
            return {};
        requireRoomFor(double(count), 1);
        const auto read = [&](hid_t as, void *to) {
            if (H5Aread(attribute, as, to) < 0)
                throw InputError("the attribute '{}' of '{}' cannot be read", name, owner);
        };
        if (H5Tget_class(type) == H5T_STRING)
            return textsOf(type, count, [&](void *to) { read(type, to); });
        std::vector<double> numbers(count);
        read(H5T_NATIVE_DOUBLE, numbers.data());
        return numbers | std::views::transform(formatReal) | std::ranges::to<Strings>();
    }

private:
    Handle open(const std::string &name) const
    {
        return Handle(H5Dopen2(m_file, name.c_str(), H5P_DEFAULT));
    }

    ArrayInfo describe(const std::string &name) const
    {
        const Handle dataset = open(name);
        const Handle space(H5Dget_space(dataset));
        const H5T_class_t kind = H5Tget_class(Handle(H5Dget_type(dataset)));
        const Shape shape = shapeOf(space);

        ArrayInfo array{.name = name, .isText = kind == H5T_STRING};
        array.setShape({shape.begin(), shape.end()});
        if (H5Sget_simple_extent_npoints(space) == 0)
            array.unusable = "empty";
        else if (kind != H5T_INTEGER && kind != H5T_FLOAT && kind != H5T_ENUM && !array.isText)
            array.unusable = "records or references";
        return array;
    }

    void readInto(void *values, const ArrayInfo &array, hid_t type,
                  const std::stop_token &stop = {}) const
    {
        const Handle dataset = open(array.name);
        const Handle space(H5Dget_space(dataset));
        if (H5Sget_simple_extent_npoints(space) != array.size())
            throw InputError("'{}' is damaged", array.name);
        const Shape shape = shapeOf(space);
        const Shape slab = slabFor(dataset, shape);
        Shape start(shape.size());
        do {
            throwIfCancelled(stop);
            Shape size = slab;
            for (std::size_t axis = 0; axis < size.size(); ++axis)
                size[axis] = std::min(slab[axis], shape[axis] - start[axis]);
            if (slab != shape)
                H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, size.data(),
                                    nullptr);
            if (H5Dread(dataset, type, space, space, H5P_DEFAULT, values) < 0)
                throw InputError(
                    "'{}' is damaged, or compressed by a filter other than gzip and szip",
                    array.name);
        } while (advance(start, slab, shape));
    }

    std::unique_lock<std::recursive_mutex> m_lock = lockMatioAndHdf5();
    Handle m_file;
};

} // namespace

std::unique_ptr<ArrayFile> openHdf5File(const Path &path)
{
    return std::make_unique<Hdf5File>(path);
}

} // namespace shiftlab
