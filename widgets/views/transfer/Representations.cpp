#include "widgets/views/transfer/Representations.h"

#include "core/experiment/Transfer.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {

QString variantTitle(const std::string &name)
{
    return name == fusedVariant     ? QStringLiteral("MuCaLe")
           : name == controlVariant ? QObject::tr("Two-seed control")
                                    : qs(name).left(1).toUpper() + qs(name).mid(1);
}

std::vector<Space> representationSpaces(const Document &document, const SharedRun &run)
{
    std::vector<Space> spaces;
    for (std::size_t variant = 0; variant + 1 < run->variants.size(); ++variant) {
        const auto shown = std::make_shared<const RunResult>(representationOf(*run, variant));
        Space &space = spaces.emplace_back(spaceOf(document, shown->spec, shown));
        space.key = fmt::format("{}-{}", spaceOf(document, run->spec, run).key, variant);
        space.title = variantTitle(run->variants[variant].name).toStdString();
    }
    return spaces;
}

} // namespace shiftlab
