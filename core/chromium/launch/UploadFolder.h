#pragma once

#include <QString>

namespace baton::chromium {

/// Stores a file below a started browser's folder, and gives its path, which ends in `name`. Any thread
/// may call it.
QString storeUpload(const QString& folder, const QString& name, const QByteArray& content);

} // namespace baton::chromium
