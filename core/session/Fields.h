#pragma once

#include "core/base/Choice.h"
#include "core/base/Files.h"
#include "core/base/Hash.h"

#include <boost/serialization/array_wrapper.hpp>

#include <map>
#include <optional>

// How a record's fields are written and read. Boost's own containers allocate whatever length a
// file claims; these never claim more than the file has left. Private to core/session.
namespace shiftlab::fields {

/// A pointer that is stored like an optional.
template <typename Value>
struct Nullable
{
    std::shared_ptr<const Value> pointer;
};

/// One archive's bookkeeping.
struct Ledger
{
    std::streambuf *unread = nullptr;
    std::vector<SharedMatrix> matrices;
    std::map<const Matrix *, std::uint64_t> numberOfAddress;
    std::multimap<std::uint64_t, std::uint64_t> numbersOfHash;

    /// Large matrices that were passed over, with the offsets of their numbers. They are most of a
    /// session, and every core can copy them once the rest is read.
    std::vector<std::pair<std::shared_ptr<Matrix>, std::streamoff>> unfilled;

    /// The number of an equal matrix already written, or else the next one.
    std::uint64_t numberFor(const SharedMatrix &matrix)
    {
        const auto [known, isNew] = numberOfAddress.try_emplace(matrix.get(), matrices.size());
        if (!isNew)
            return known->second;
        const std::uint64_t hash = hashOf(*matrix);
        for (auto [same, end] = numbersOfHash.equal_range(hash); same != end; ++same) {
            const Matrix &other = *matrices[same->second];
            if (other.rows() == matrix->rows() && other.cols() == matrix->cols()
                && other == *matrix)
                return known->second = same->second;
        }
        numbersOfHash.emplace(hash, known->second);
        return known->second;
    }
};

/// Writes or reads each value in turn, as the archive does.
template <typename Archive>
class Transfer
{
public:
    explicit Transfer(Archive &archive) : m_archive(archive) {}

    template <typename... Values>
    void operator()(Values &...values)
    {
        (field(values), ...);
    }

    Ledger &ledger() { return m_archive.template get_helper<Ledger>(); }

private:
    static constexpr bool loading = Archive::is_loading::value;

    std::size_t length(std::uint64_t count, std::uint64_t bytesEach)
    {
        m_archive & count;
        if (loading
            && count > std::uint64_t(ledger().unread->in_avail())
                           / std::max<std::uint64_t>(bytesEach, 1))
            throw InputError("it lists more data than it holds");
        return count;
    }

    template <typename Number>
    void numbers(Number *data, std::size_t count)
    {
        m_archive &boost::serialization::make_array(data, count);
    }

    /// Numbers, and records with a serialize() function.
    template <typename Value>
    void field(Value &value)
    {
        m_archive & value;
    }

    /// As Boost writes it, but a byte that is neither 0 nor 1 must not become a bool.
    void field(bool &value)
    {
        std::uint8_t byte = !loading && value ? 1 : 0;
        m_archive & byte;
        if constexpr (loading)
            value = byte != 0;
    }

    /// By name, so that an enum's values may be reordered.
    template <Choice Enum>
    void field(Enum &value)
    {
        std::string name = nameOf(value);
        field(name);
        if constexpr (loading)
            value = parseChoice<Enum>(name, "a setting");
    }

    void field(std::string &text)
    {
        const std::size_t size = length(text.size(), 1);
        if constexpr (loading)
            text.resize(size);
        numbers(text.data(), size);
    }

    void field(Path &path)
    {
        std::string text = path.string();
        field(text);
        if constexpr (loading)
            path = text;
    }

    template <typename Value>
    void field(std::vector<Value> &values)
    {
        if constexpr (std::is_arithmetic_v<Value>) {
            const std::size_t size = length(values.size(), sizeof(Value));
            if constexpr (loading)
                values.resize(size);
            numbers(values.data(), size);
        } else {
            const std::size_t size = length(values.size(), 1);
            for (std::size_t i = 0; i < size; ++i)
                field(loading ? values.emplace_back() : values[i]);
        }
    }

    template <typename Value>
    void field(std::map<std::string, Value, std::less<>> &map)
    {
        const std::size_t size = length(map.size(), 1);
        auto entry = map.begin();
        for (std::size_t i = 0; i < size; ++i) {
            std::string key = loading ? "" : entry->first;
            field(key);
            field(loading ? map[key] : (entry++)->second);
        }
    }

    template <typename Value>
    void field(std::optional<Value> &value)
    {
        if (length(value ? 1 : 0, 1) > 0)
            field(loading ? value.emplace() : *value);
    }

    template <typename Value>
    void field(std::shared_ptr<const Value> &pointer)
    {
        pointee(pointer);
    }

    template <typename Value>
    void field(Nullable<Value> &value)
    {
        if (length(value.pointer ? 1 : 0, 1) > 0)
            pointee(value.pointer);
    }

    /// Models share rows and whitening maps; each distinct matrix is stored once.
    void field(SharedMatrix &matrix)
    {
        std::vector<SharedMatrix> &stored = ledger().matrices;
        std::uint64_t number = loading ? 0 : ledger().numberFor(matrix);
        m_archive & number;
        if (number == stored.size()) {
            if constexpr (loading)
                matrix = readOrPassOver();
            else
                pointee(matrix);
            stored.push_back(matrix);
        } else if constexpr (loading) {
            matrix = stored.at(number);
        }
    }

    SharedMatrix readOrPassOver()
    {
        constexpr Index large = 1 << 12;
        const auto matrix = std::make_shared<Matrix>();
        shape(*matrix);
        if (matrix->size() < large) {
            numbers(matrix->data(), matrix->size());
        } else {
            const std::streamoff bytes = matrix->size() * sizeof(double);
            const std::streamoff end =
                ledger().unread->pubseekoff(bytes, std::ios::cur, std::ios::in);
            ledger().unfilled.emplace_back(matrix, end - bytes);
        }
        return matrix;
    }

    void field(Matrix &matrix)
    {
        shape(matrix);
        numbers(matrix.data(), matrix.size());
    }

    void shape(Matrix &matrix)
    {
        // An empty matrix is stored as 0 x 0, so that no size exceeds the bytes that follow.
        const bool empty = matrix.size() == 0;
        const std::size_t columns = length(empty ? 0 : matrix.cols(), sizeof(double));
        const std::size_t rows = length(empty ? 0 : matrix.rows(), columns * sizeof(double));
        if constexpr (loading)
            matrix.resize(rows, columns);
    }

    template <typename Value>
    void pointee(std::shared_ptr<const Value> &pointer)
    {
        if constexpr (loading) {
            const auto loaded = std::make_shared<Value>();
            field(*loaded);
            pointer = loaded;
        } else {
            field(const_cast<Value &>(*pointer)); // Saving only reads it.
        }
    }

    Archive &m_archive;
};

} // namespace shiftlab::fields
