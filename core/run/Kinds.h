#pragma once

#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "core/kinds/transfer/Transfer.h"

#include <variant>

namespace shiftlab {

template <typename... Kinds>
struct KindList
{
    using Task = std::variant<typename Kinds::Task...>;
    using Settings = std::variant<typename Kinds::Settings...>;
    using Outcome = std::variant<typename Kinds::Outcome...>;
    /// Visiting one of these gives a kind's static functions.
    using Kind = std::variant<Kinds...>;

    static constexpr std::array<Kind, sizeof...(Kinds)> all{Kinds()...};
};

/// Every kind of experiment, in the order that lists show them. Sessions store a kind by its place
/// here, so a new one goes last.
using AllKinds = KindList<Adaptation, Retrieval, Transfer>;

} // namespace shiftlab
