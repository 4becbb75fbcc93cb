#include "core/data/readers/MatFile.h"

#include <matio.h>

#include <mutex>

namespace shiftlab {
namespace {

using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

/// matio and HDF5 are not thread-safe, and report through one process-wide callback.
std::mutex matioMutex;
std::string matioComplaint;

void recordComplaint(int level, const char *message)
{
    if (level <= MATIO_LOG_LEVEL_WARNING && matioComplaint.empty())
        matioComplaint = split(message, '\n').front();
}

std::string whyUnusable(const matvar_t &variable)
{
    if (variable.class_type < MAT_C_DOUBLE || variable.class_type > MAT_C_UINT64)
        return "not numeric";
    if (variable.isComplex != 0)
        return "complex";
    return variable.rank == 2 ? "" : fmt::format("{}-dimensional", variable.rank);
}

template <typename Stored>
Matrix converted(const matvar_t &variable, bool transposed)
{
    // MATLAB stores columns first: read row by row, the data is the transpose.
    const Eigen::Map<const MatrixOf<Stored>> stored(static_cast<const Stored *>(variable.data),
                                                    variable.dims[1], variable.dims[0]);
    if (transposed)
        return stored.template cast<double>();
    return stored.transpose().template cast<double>();
}

class MatFile final : public ArrayFile
{
public:
    explicit MatFile(const Path &path)
    {
        matioComplaint.clear();
        Mat_LogInitFunc("shiftlab", recordComplaint);
        m_file.reset(Mat_Open(path.c_str(), MAT_ACC_RDONLY));
        if (!m_file)
            throw InputError("it is not a MAT file, or it is cut short");
        while (const Variable variable{Mat_VarReadNextInfo(m_file.get()), Mat_VarFree}) {
            ArrayInfo array{.name = variable->name ? variable->name : "",
                            .unusable = whyUnusable(*variable)};
            if (array.unusable.empty()) {
                array.rows = Index(variable->dims[0]);
                array.columns = Index(variable->dims[1]);
            }
            m_arrays.push_back(std::move(array));
        }
        requireNoComplaint();
    }

    const std::vector<ArrayInfo> &arrays() const override { return m_arrays; }

    Matrix read(const ArrayInfo &array, bool transposed) override
    {
        const Variable variable{Mat_VarRead(m_file.get(), array.name.c_str()), Mat_VarFree};
        requireNoComplaint();
        if (!variable || !variable->data)
            throw InputError("'{}' is empty or cut short", array.name);
        switch (variable->data_type) {
        case MAT_T_DOUBLE:
            return converted<double>(*variable, transposed);
        case MAT_T_SINGLE:
            return converted<float>(*variable, transposed);
        case MAT_T_INT64:
            return converted<std::int64_t>(*variable, transposed);
        case MAT_T_INT32:
            return converted<std::int32_t>(*variable, transposed);
        case MAT_T_UINT8:
            return converted<std::uint8_t>(*variable, transposed);
        default:
            throw InputError("'{}' has an unknown number type", array.name);
        }
    }

private:
    static void requireNoComplaint()
    {
        if (!matioComplaint.empty())
            throw InputError("the file is damaged or cut short ({})", matioComplaint);
    }

    std::scoped_lock<std::mutex> m_lock{matioMutex};
    std::unique_ptr<mat_t, decltype(&Mat_Close)> m_file{nullptr, Mat_Close};
    std::vector<ArrayInfo> m_arrays;
};

} // namespace

std::unique_ptr<ArrayFile> openMatFile(const Path &path)
{
    return std::make_unique<MatFile>(path);
}

} // namespace shiftlab
