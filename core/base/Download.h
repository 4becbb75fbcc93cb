#pragma once

#include "core/base/Environment.h"
#include "core/base/RunContext.h"

namespace shiftlab {

struct DownloadOptions
{
    Strings headers;      ///< "Name: value". A redirect to another host drops Authorization.
    std::string sha256;   ///< What the file must hash to; empty to accept any.
    std::string activity; ///< For progress; "downloading NAME" if empty.
};

/// Fetches an HTTP or HTTPS address into `file`, making its folders. A busy server is asked again
/// when it says, and a broken transfer is resumed. The file appears only when it is whole and
/// verified; any failure is an InputError that names the address. Honours the proxy variables,
/// CURL_CA_BUNDLE and SSL_CERT_FILE.
void download(const std::string &url, const Path &file, RunContext &context,
              const DownloadOptions &options = {});

/// 64 lower-case hexadecimal digits.
std::string sha256Of(std::string_view bytes);
std::string sha256OfFile(const Path &file);

} // namespace shiftlab
