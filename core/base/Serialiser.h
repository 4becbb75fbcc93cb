#pragma once

#include "core/base/Choice.h"
#include "core/base/Files.h"
#include "core/base/Hash.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/pfr/core.hpp>
#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/version.hpp>

#include <map>
#include <optional>
#include <spanstream>
#include <sstream>
#include <typeindex>
#include <variant>

// The one way in which values become bytes: for sessions, for what views keep, and for cache keys.
//
// A plain struct is stored as its members in order, with their number as its Boost class version.
// So a member may be appended to a struct, and older files leave it at its default; any other
// change to a stored struct needs a migration. A variant is stored by index, and an enum by name.
//
// Boost's own containers allocate whatever length a file claims. The ones here never claim more
// than the file has left.

namespace shiftlab {

/// One archive's bookkeeping.
struct ArchiveLedger
{
    std::streambuf *unread = nullptr;

    // Shared values are stored once, and afterwards referred to by their number.
    std::vector<std::pair<std::type_index, std::shared_ptr<const void>>> shared;
    std::map<std::pair<std::type_index, const void *>, std::uint64_t> numberOfAddress;

    // Matrices are numbered apart, and equal ones count as one.
    std::vector<SharedMatrix> matrices;
    std::map<const Matrix *, std::uint64_t> numberOfMatrix;
    std::multimap<std::uint64_t, std::uint64_t> numbersOfHash;
    /// Large matrices that were skipped, with the offsets of their values. They are most of a
    /// session, and every core can copy them once the rest is read.
    std::vector<std::pair<std::shared_ptr<Matrix>, std::streamoff>> unfilled;

    /// The number of an equal matrix that is already written, or else the next free number.
    std::uint64_t numberFor(const SharedMatrix &matrix);
    void fillSkippedMatrices(std::string_view archiveBytes);
};

/// Gives a plain struct the class header and the serialize() function that Boost expects.
template <typename Struct>
struct StoredStruct
{
    Struct &value;

    template <typename Archive>
    void serialize(Archive &archive, unsigned version);
};

/// Writes or reads each value in turn, as the archive does. A type that is no plain struct takes
/// part through a function `serialiseWith(serialiser, value)` beside it.
template <typename Archive>
class Serialiser
{
public:
    static constexpr bool loading = Archive::is_loading::value;

    explicit Serialiser(Archive &archive) : m_archive(archive) {}

    template <typename... Values>
    void operator()(Values &...values)
    {
        (any(values), ...);
    }

    ArchiveLedger &ledger() { return m_archive.template get_helper<ArchiveLedger>(); }

private:
    static constexpr std::uint64_t nullNumber = std::numeric_limits<std::uint64_t>::max();

    template <typename Value>
    void any(Value &value)
    {
        if constexpr (requires { serialiseWith(*this, value); }) {
            serialiseWith(*this, value);
        } else if constexpr (requires { field(value); }) {
            field(value);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            m_archive & value;
        } else {
            static_assert(std::is_aggregate_v<Value>, "this type needs a serialiseWith()");
            StoredStruct<Value> stored{value};
            m_archive & stored;
        }
    }

    std::size_t length(std::uint64_t count, std::uint64_t bytesEach)
    {
        m_archive & count;
        if constexpr (loading) {
            const auto bytesLeft = std::uint64_t(ledger().unread->in_avail());
            if (count > bytesLeft / std::max<std::uint64_t>(bytesEach, 1))
                throw InputError("it lists more data than it holds");
        }
        return count;
    }

    template <typename Number>
    void numbers(Number *data, std::size_t count)
    {
        m_archive &boost::serialization::make_array(data, count);
    }

    /// As Boost writes it, but a byte that is neither 0 nor 1 must not become a bool.
    void field(bool &value)
    {
        std::uint8_t byte = !loading && value ? 1 : 0;
        m_archive & byte;
        if constexpr (loading)
            value = byte != 0;
    }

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

    template <typename First, typename Second>
    void field(std::pair<First, Second> &pair)
    {
        (*this)(pair.first, pair.second);
    }

    template <typename Value, std::size_t Size>
    void field(std::array<Value, Size> &values)
    {
        for (Value &value : values)
            any(value);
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
            if constexpr (loading)
                values.clear();
            for (std::size_t i = 0; i < size; ++i)
                any(loading ? values.emplace_back() : values[i]);
        }
    }

    template <typename Key, typename Value, typename Less>
    void field(std::map<Key, Value, Less> &map)
    {
        const std::size_t size = length(map.size(), 1);
        auto entry = map.begin();
        for (std::size_t i = 0; i < size; ++i) {
            Key key = loading ? Key() : entry->first;
            any(key);
            any(loading ? map[key] : (entry++)->second);
        }
    }

    template <typename Value>
    void field(std::optional<Value> &value)
    {
        if (length(value ? 1 : 0, 1) > 0)
            any(loading ? value.emplace(Value()) : *value);
    }

    template <typename... Alternatives>
    void field(std::variant<Alternatives...> &value)
    {
        std::uint64_t index = value.index();
        m_archive & index;
        if constexpr (loading) {
            if (index >= sizeof...(Alternatives))
                throw InputError("it holds a kind of value that this version does not have");
            std::uint64_t each = 0;
            ((each++ == index ? void(value.template emplace<Alternatives>()) : void()), ...);
        }
        std::visit([this](auto &alternative) { any(alternative); }, value);
    }

    template <typename Scalar, int Rows, int Columns, int Options, int MostRows, int MostColumns>
    void field(Eigen::Matrix<Scalar, Rows, Columns, Options, MostRows, MostColumns> &matrix)
    {
        shape(matrix);
        numbers(matrix.data(), matrix.size());
    }

    template <typename Dense>
    void shape(Dense &matrix)
    {
        constexpr std::size_t bytesEach = sizeof(typename Dense::Scalar);
        if constexpr (Dense::IsVectorAtCompileTime) {
            const std::size_t size = length(matrix.size(), bytesEach);
            if constexpr (loading)
                matrix.resize(size);
        } else {
            // An empty matrix is stored as 0 x 0, so that no size exceeds the bytes that follow.
            const bool empty = matrix.size() == 0;
            const std::size_t columns = length(empty ? 0 : matrix.cols(), bytesEach);
            const std::size_t rows = length(empty ? 0 : matrix.rows(), columns * bytesEach);
            if constexpr (loading)
                matrix.resize(rows, columns);
        }
    }

    template <typename Value>
    void field(std::shared_ptr<const Value> &pointer)
    {
        auto &stored = ledger().shared;
        const std::type_index type = typeid(Value);
        std::uint64_t number = nullNumber;
        if (!loading && pointer)
            number = ledger()
                         .numberOfAddress.try_emplace({type, pointer.get()}, stored.size())
                         .first->second;
        m_archive & number;
        if (number == stored.size()) {
            if constexpr (loading)
                pointer = std::make_shared<Value>();
            stored.emplace_back(type, pointer);
            any(const_cast<Value &>(*pointer)); // Saving only reads it, and a loaded one is new.
        } else if constexpr (loading) {
            if (number != nullNumber && stored.at(number).first != type)
                throw InputError("it mistakes one kind of value for another");
            pointer = number == nullNumber
                          ? nullptr
                          : std::static_pointer_cast<const Value>(stored[number].second);
        }
    }

    void field(SharedMatrix &matrix)
    {
        std::vector<SharedMatrix> &stored = ledger().matrices;
        std::uint64_t number = loading || !matrix ? nullNumber : ledger().numberFor(matrix);
        m_archive & number;
        if (number == stored.size()) {
            if constexpr (loading)
                matrix = readOrSkip();
            else
                field(const_cast<Matrix &>(*matrix));
            stored.push_back(matrix);
        } else if constexpr (loading) {
            matrix = number == nullNumber ? nullptr : stored.at(number);
        }
    }

    SharedMatrix readOrSkip()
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

    Archive &m_archive;
};

template <typename Struct>
template <typename Archive>
void StoredStruct<Struct>::serialize(Archive &archive, unsigned version)
{
    constexpr unsigned all = boost::pfr::tuple_size_v<Struct>;
    // Formats 1 and 2 had the versions 0 and 1, where 1 meant that all members are there.
    unsigned count = version == 0 ? all : version;
    if constexpr (requires { Struct::membersInFormat1; })
        count = version == 0 ? Struct::membersInFormat1 : all;
    if (count > all)
        throw InputError("it holds more than this version knows of");
    Serialiser serialiser(archive);
    boost::pfr::for_each_field(value, [&](auto &member, std::size_t position) {
        if (position < count)
            serialiser(member);
    });
}

/// A session's envelope stands in for Boost's header.
inline constexpr unsigned archiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

template <typename... Values>
void serialiseTo(std::streambuf &output, const Values &...values)
{
    boost::archive::binary_oarchive archive(output, archiveFlags);
    Serialiser{archive}(const_cast<Values &>(values)...); // Saving only reads them.
}

template <typename... Values>
std::string serialised(const Values &...values)
{
    std::stringbuf buffer;
    serialiseTo(buffer, values...);
    return std::move(buffer).str();
}

/// Throws if the bytes do not hold such a value.
template <typename Value>
Value deserialised(std::string_view bytes)
{
    std::ispanstream stream(bytes);
    boost::archive::binary_iarchive archive(*stream.rdbuf(), archiveFlags);
    Serialiser serialiser(archive);
    serialiser.ledger().unread = stream.rdbuf();
    Value value;
    serialiser(value);
    serialiser.ledger().fillSkippedMatrices(bytes);
    return value;
}

/// A cache's key for whatever these values decide.
template <typename... Values>
std::string keyOf(const Values &...values)
{
    return fmt::format("{:016x}", hashOf(serialised(values...)));
}

} // namespace shiftlab

template <typename Struct>
struct boost::serialization::version<shiftlab::StoredStruct<Struct>>
    : boost::mpl::int_<boost::pfr::tuple_size_v<Struct>>
{
};
