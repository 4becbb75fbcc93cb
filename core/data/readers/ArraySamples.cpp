#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/ColumnLists.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

FieldRole roleOf(const ArrayInfo &array)
{
    return array.meaning.role;
}

std::string qualifierOf(const ArrayInfo &array)
{
    return array.meaning.qualifier;
}

Arrays usableWhere(Arrays arrays, auto wanted)
{
    std::erase_if(arrays, [&](const ArrayInfo &a) { return !a.unusable.empty() || !wanted(a); });
    return arrays;
}

/// The matrices that could be features: those that are named so, if any are.
Arrays featureCandidates(const Arrays &arrays, const ReadOptions &options)
{
    Arrays numeric = usableWhere(arrays, [&](const ArrayInfo &a) {
        return !a.isText && a.size() > 1 && a.name != options.labels;
    });
    const auto isNamed = [](const ArrayInfo &a) { return roleOf(a) == FieldRole::Features; };
    const Arrays matrices = usableWhere(numeric, std::not_fn(&ArrayInfo::isVector));
    for (const Arrays &found :
         {usableWhere(matrices, isNamed),
          usableWhere(matrices, [](const ArrayInfo &a) { return roleOf(a) != FieldRole::Labels; }),
          usableWhere(numeric, isNamed), matrices}) {
        if (!found.empty())
            return found;
    }
    if (numeric.size() == 1 && options.samples != Orientation::Automatic)
        return numeric;
    throw InputError("there is no feature matrix; the file holds {}", listed(arrays));
}

/// The features of one domain, and the arrays that go with them.
class DomainArrays
{
public:
    DomainArrays(ArrayFile &file, ArrayInfo features, const ReadOptions &options)
        : m_file(file), m_features(std::move(features)), m_options(options)
    {
    }

    /// Whether samples are columns, if the length of the labels or names tells.
    std::optional<bool> transposedByLength() const
    {
        const auto guide = labels() ? labels() : companion(FieldRole::Names, m_options.names);
        if (!guide || m_features.rows == m_features.columns)
            return std::nullopt;
        return !fits(*guide, m_features.rows);
    }

    Samples read(bool transposed, const std::stop_token &stop)
    {
        Samples samples{.features = m_file.read(m_features, transposed, stop)};
        const Index size = samples.features.rows();
        samples.reading = {
            {"features", m_features.name},
            {"samples", nameOf(transposed ? Orientation::Columns : Orientation::Rows)}};
        if (transposed)
            samples.notes.push_back(
                fmt::format("each column of {} is read as a sample", m_features.name));
        const auto listFor = [&](const char *key, const std::optional<ArrayInfo> &array) {
            if (!array)
                return Strings();
            if (!fits(*array, size))
                throw InputError("{} does not match {}", listed({*array}), counted(size, "sample"));
            samples.reading[key] = array->name;
            return array->size() == size ? m_file.readList(*array)
                                         : m_file.readOneHot(*array, size);
        };
        samples.classes = listFor("labels", labels());
        samples.names = listFor("names", companion(FieldRole::Names, m_options.names));
        samples.domains = listFor("domains", companion(FieldRole::Domains, m_options.domains));
        const Strings marks = listFor("queries", companion(FieldRole::Queries, ""));
        for (Index row = 0; row < std::ssize(marks); ++row) {
            if (marks[row] != "0")
                samples.queryRows.push_back(row);
        }
        samples.representation = recordedBackbone(m_file);
        if (!m_options.hasOldRules())
            samples.columns = readColumnLists(m_file, samples.features);
        return samples;
    }

    std::optional<ArrayInfo> labels() const
    {
        if (!m_options.labelFile.empty())
            return std::nullopt;
        if (auto named = companion(FieldRole::Labels, m_options.labels);
            named || !m_options.labels.empty())
            return named;
        for (const ArrayInfo &array : m_file.arrays()) {
            // A variable such as `classes` may list each class once, and is then no fault.
            const bool plainlyLabels =
                array.meaning.rank < 2 || lowerCase(array.name).starts_with('y');
            if (belongs(array, FieldRole::Labels) && plainlyLabels && array.size() != 1
                && array.unusable != "empty")
                throw InputError("{} cannot label {}; add labels=none to do without",
                                 listed({array}), listed({m_features}));
        }
        const Arrays others = usableWhere(m_file.arrays(), [&](const ArrayInfo &a) {
            const bool free = roleOf(a) == FieldRole::Unknown
                              || (roleOf(a) == FieldRole::Labels && !hasOwnFeatures(a));
            const HeadingHint hint = hintOf(a.name);
            if (!m_options.hasOldRules()
                && (describesColumns(a.name)
                    || (hint != HeadingHint::None && hint != HeadingHint::Outcome)))
                return false;
            return free && a.isVector() && a.size() > 1 && fitsEitherWay(a);
        });
        if (others.size() > 1) {
            throw InputError(
                "several variables could be the labels; choose among {} with FILE:FEATURES,LABELS",
                listed(others));
        }
        return others.empty() ? std::nullopt : std::optional(others.front());
    }

private:
    /// Whether the array has an entry, or a one-hot row or column, for each sample.
    static bool fits(const ArrayInfo &array, Index samples)
    {
        return array.isVector()
                   ? array.size() == samples
                   : !array.isText && (array.rows == samples || array.columns == samples);
    }

    bool fitsEitherWay(const ArrayInfo &array) const
    {
        return array.name != m_features.name
               && (fits(array, m_features.rows) || fits(array, m_features.columns));
    }

    bool hasOwnFeatures(const ArrayInfo &labels) const
    {
        return std::ranges::any_of(m_file.arrays(), [&](const ArrayInfo &a) {
            return roleOf(a) == FieldRole::Features && qualifierOf(a) == qualifierOf(labels);
        });
    }

    bool belongs(const ArrayInfo &array, FieldRole role) const
    {
        const bool qualified = roleOf(m_features) == FieldRole::Features;
        return roleOf(array) == role && array.name != m_features.name
               && lowerCase(qualifierOf(array))
                      == (qualified ? lowerCase(qualifierOf(m_features)) : "");
    }

    /// The array that the option names, or else the one whose name gives it the role.
    std::optional<ArrayInfo> companion(FieldRole role, const std::string &option) const
    {
        if (option == noneOption)
            return std::nullopt;
        if (!option.empty()) {
            const ArrayInfo &array = m_file.named(option);
            if (!fitsEitherWay(array))
                throw InputError("{} does not match {}", listed({array}), listed({m_features}));
            return array;
        }
        const Arrays found = usableWhere(m_file.arrays(), [&](const ArrayInfo &a) {
            return belongs(a, role) && fitsEitherWay(a)
                   && (a.isVector() || role == FieldRole::Labels);
        });
        if (found.empty())
            return std::nullopt;
        return std::ranges::min(found, {}, [](const ArrayInfo &a) { return a.meaning.rank; });
    }

    ArrayFile &m_file;
    ArrayInfo m_features;
    const ReadOptions &m_options;
};

/// Whether the samples are columns. The option decides, then the number of labels, and then the
/// orientation of the file's other domains.
bool isTransposed(ArrayFile &file, const ArrayInfo &features, const ReadOptions &options)
{
    if (options.samples != Orientation::Automatic)
        return options.samples == Orientation::Columns;
    if (features.rowsAreSamples)
        return false;
    if (const auto own = DomainArrays(file, features, options).transposedByLength())
        return *own;
    const ReadOptions defaults{.rules = options.rules};
    for (const ArrayInfo &other : usableWhere(
             file.arrays(), [](const ArrayInfo &a) { return roleOf(a) == FieldRole::Features; })) {
        try {
            if (const auto theirs = DomainArrays(file, other, defaults).transposedByLength())
                return *theirs;
        } catch (const InputError &) {
            continue; // A fault in another domain does not concern this one.
        }
    }
    // A file that names its columns is a table, such as Shiftlab exports.
    const bool namesColumns =
        std::ranges::any_of(file.arrays(), describesColumns, &ArrayInfo::name);
    if (features.rows == features.columns && features.rows > 1 && !namesColumns) {
        throw InputError("{} is square, so its samples could be rows or columns; add samples=rows "
                         "or samples=columns",
                         listed({features}));
    }
    return false;
}

Samples readDomain(ArrayFile &file, const ArrayInfo &features, const ReadOptions &options,
                   const std::stop_token &stop)
{
    if (features.isText)
        throw InputError("'{}' is text, not a matrix of numbers", features.name);
    requireRoomFor(double(features.rows), double(features.columns), 2);
    return DomainArrays(file, features, options).read(isTransposed(file, features, options), stop);
}

} // namespace

std::vector<Samples> readArraySamples(ArrayFile &file, const ReadOptions &options,
                                      const std::stop_token &stop)
{
    Arrays candidates = options.features.empty() ? featureCandidates(file.arrays(), options)
                                                 : Arrays{file.named(options.features)};
    if (candidates.size() > 1 && !options.labels.empty() && options.labels != noneOption) {
        const std::string qualifier = qualifierOf(file.named(options.labels));
        const Arrays paired = usableWhere(
            candidates, [&](const ArrayInfo &a) { return qualifierOf(a) == qualifier; });
        candidates = paired.size() == 1 ? paired : candidates;
    }
    std::vector<Samples> parts;
    if (candidates.size() == 1) {
        parts.push_back(readDomain(file, candidates.front(), options, stop));
        return parts;
    }

    const auto domains =
        candidates | std::views::transform(qualifierOf) | std::ranges::to<Strings>();
    const std::set distinct(std::from_range, domains);
    if (distinct.size() < domains.size() || distinct.contains("")
        || roleOf(candidates.front()) != FieldRole::Features) {
        throw InputError(
            "several variables could be the features; choose among {} with FILE:FEATURES,LABELS",
            listed(candidates));
    }
    for (const Index i : chosenDomains(domains, options.domain)) {
        parts.push_back(readDomain(file, candidates[i], options, stop));
        parts.back().reading["domain"] = domains[i];
    }
    return parts;
}

} // namespace shiftlab
