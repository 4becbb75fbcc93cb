#include "core/data/readers/Parquet.h"

#include "core/platform/Module.h"

namespace shiftlab {
namespace {

Table throughModule(const Path &path, bool withRows, const std::stop_token &stop)
{
    Table table;
    moduleFunction<decltype(shiftlabReadParquet)>("parquet", "shiftlabReadParquet")(path, withRows,
                                                                                    stop, table);
    return table;
}

} // namespace

bool isParquetFile(const Path &path)
{
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".parquet" || extension == ".pq" || readFile(path, 5) == "PAR1\x15";
}

Table readParquet(const Path &path, const std::stop_token &stop)
{
    return throughModule(path, true, stop);
}

Strings parquetHeader(const Path &path)
{
    return throughModule(path, false, {}).header();
}

} // namespace shiftlab
