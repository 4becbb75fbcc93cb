#include "core/data/TextColumn.h"

#include "core/base/Hash.h"

namespace shiftlab {

TextColumn::TextColumn(const Strings &texts)
{
    for (const std::string &text : texts)
        add(text);
}

bool TextColumn::add(std::string_view text)
{
    const std::size_t known = m_distinct.size();
    ++m_rowCounts[m_codes.emplace_back(codeOf(text))];
    return m_distinct.size() > known;
}

void TextColumn::append(const std::vector<int> &codes, const Strings &texts)
{
    std::vector<int> own(texts.size(), -1);
    const Index first = size();
    m_codes.resize(first + codes.size());
    std::ranges::transform(codes, m_codes.begin() + first, [&](int code) {
        if (own[code] < 0)
            own[code] = codeOf(texts[code]);
        ++m_rowCounts[own[code]];
        return own[code];
    });
}

TextColumn TextColumn::subset(const Indices &rows) const
{
    TextColumn part;
    for (std::size_t i = 0; !empty() && i < rows.size(); ++i)
        part.add((*this)[rows[i]]);
    return part;
}

int &TextColumn::slotOf(std::string_view text)
{
    for (std::size_t at = hashOf(text);; ++at) {
        int &slot = m_slots[at & (m_slots.size() - 1)];
        if (slot < 0 || m_distinct[slot] == text)
            return slot;
    }
}

int TextColumn::codeOf(std::string_view text)
{
    if (4 * m_distinct.size() >= m_slots.size()) {
        m_slots.assign(std::max(2 * m_slots.size(), 256UZ), -1);
        for (int code = 0; code < std::ssize(m_distinct); ++code)
            slotOf(m_distinct[code]) = code;
    }
    int &slot = slotOf(text);
    if (slot < 0) {
        slot = int(m_distinct.size());
        m_distinct.emplace_back(text);
        m_rowCounts.push_back(0);
    }
    return slot;
}

} // namespace shiftlab
