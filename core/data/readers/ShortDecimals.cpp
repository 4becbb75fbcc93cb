#include "core/data/readers/ShortDecimals.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <immintrin.h>

namespace shiftlab {
namespace {

constexpr int lanes = 16;

/// What a cell's length and the place of its mark decide.
struct Form
{
    std::array<signed char, lanes> order{}; ///< Puts the digits flush right; negative for a zero.
    double divisor = 0;                     ///< 0 if there is no digit.
};

/// By length, then by the mark's place, which is the length if there is none.
constexpr auto forms = [] {
    std::array<std::array<Form, lanes>, lanes> all{};
    for (int length = 0; length < lanes; ++length) {
        for (int mark = 0; mark <= length; ++mark) {
            Form &form = all[length][mark];
            form.order.fill(-128);
            double divisor = 1;
            for (int from = length - 1, to = lanes - 1; from >= 0; --from) {
                if (from == mark)
                    continue;
                form.order[to--] = static_cast<signed char>(from);
                form.divisor = divisor *= from > mark ? 10 : 1;
            }
        }
    }
    return all;
}();

__m128i load(const void *bytes)
{
    return _mm_loadu_si128(static_cast<const __m128i *>(bytes));
}

unsigned placesOf(char c, __m128i bytes)
{
    return _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)));
}

/// Joins 16 digits in pairs, fours and eights. With 15 at most, a double holds the result exactly.
[[gnu::target("avx2,bmi,bmi2")]] double numberOf(__m128i digits)
{
    const __m128i pairs = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
    const __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    const std::int64_t eights = _mm_cvtsi128_si64(
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10'000)));
    return double((eights & 0xffff'ffff) * 100'000'000 + (eights >> 32));
}

/// Near the end of a line, the 16 bytes that are looked at start before `at`.
const char *windowAt(const char *at, const char *end)
{
    return std::min(at, end - lanes);
}

/// A bit for each of the next 64 bytes at which a cell ends.
std::uint64_t cellEnds(const char *at, const char *end, char separator)
{
    std::uint64_t ends = end - at < 64 ? 1ULL << (end - at) : 0;
    for (int part = 0; part < 64; part += lanes) {
        const char *from = at + std::min<std::ptrdiff_t>(part, end - at);
        const char *window = windowAt(from, end);
        ends |= std::uint64_t(placesOf(separator, load(window)) >> (from - window)) << part;
    }
    return ends;
}

[[gnu::target("avx2,bmi,bmi2")]] inline bool readCell(const char *cell, std::size_t size,
                                                      const char *end, char mark, double &value)
{
    constexpr std::array signs{1.0, -1.0};
    const std::size_t minus = *cell == '-' ? 1 : 0;
    const std::size_t length = size - minus;
    const char *window = windowAt(cell, end);
    const std::size_t first = cell + minus - window;
    const __m128i bytes = load(window);
    const Form &form =
        forms[length][std::countr_zero(placesOf(mark, bytes) >> first | 1U << length)];
    const __m128i order = _mm_add_epi8(load(&form.order), _mm_set1_epi8(char(first)));
    const __m128i digits = _mm_shuffle_epi8(_mm_xor_si128(bytes, _mm_set1_epi8('0')), order);
    value = signs[minus] * numberOf(digits) / form.divisor;
    return placesOf(0, _mm_subs_epu8(digits, _mm_set1_epi8(9))) == 0xffff && form.divisor > 0;
}

[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] std::size_t
take(const char *&next, const char *end, char separator, char mark, std::span<double> values)
{
    const char *cell = next;
    const char *start = cell;
    std::uint64_t ends = 0;
    std::size_t count = 0;
    for (; count < values.size() && cell < end; ++count, ends &= ends - 1) {
        if (ends == 0)
            ends = cellEnds(start = cell, end, separator);
        const std::size_t size = std::countr_zero(ends) - (cell - start);
        if (size - 1 >= lanes - 1 || !readCell(cell, size, end, mark, values[count]))
            break;
        next = cell + size;
        cell = next + (next == end ? 0 : 1);
    }
    return count;
}

} // namespace

std::size_t takeShortDecimals(std::string_view line, const char *&next, char separator, char mark,
                              std::span<double> values)
{
    if (line.size() < lanes || !__builtin_cpu_supports("x86-64-v3"))
        return 0;
    return take(next, std::to_address(line.end()), separator, mark, values);
}

} // namespace shiftlab
