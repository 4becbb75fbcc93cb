#include "core/data/readers/Gzip.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"

#include <zlib.h>

#include <memory>

namespace shiftlab {

bool isGzipFile(const Path &path)
{
    return readFile(path, 2) == "\x1f\x8b";
}

std::string readGzipFile(const Path &path)
{
    constexpr unsigned blockSize = 1 << 20;
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file)
        throw InputError("it cannot be opened");
    std::string content;
    std::string block(blockSize, '\0');
    for (int count = blockSize; count == blockSize;) {
        count = gzread(file.get(), block.data(), blockSize);
        int status = Z_OK;
        gzerror(file.get(), &status);
        if (status != Z_OK)
            throw InputError("the compressed file is damaged or cut short");
        // The text grows by doubling, and its numbers take more room than their digits.
        if (content.size() + count > content.capacity())
            requireMemory(4 * double(content.size()), "the decompressed text");
        content.append(block, 0, count);
    }
    return content;
}

} // namespace shiftlab
