#pragma once

#include "core/settings/Settings.h"

#include <QDir>
#include <QJsonObject>

namespace baton::chromium {

/// Writes the certificates into `folder`, as the PKCS #12 files that resources/shell/certificates.sh imports.
/// Gives the profile's `auto_select_certificate` setting, by which each origin gets its own certificate, any
/// other gets none, and no chooser appears. Throws if one cannot be read.
QJsonObject prepareClientCertificates(const std::vector<ClientCertificate>& certificates, const QDir& folder);

} // namespace baton::chromium
