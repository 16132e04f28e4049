#pragma once

#include <QByteArray>

/// The two encodings of IndexedDB's keys and values. Since 1.66 Playwright writes a container as a list, such
/// as `["o", key, value]`. Before, it wrote an object, such as `{"o": [{"k": key, "v": value}], "id": 1}`.
/// Each version takes the other's containers for plain data. In memory Baton has lists.
///
/// Both functions take and give one database's compact JSON. A value that they do not understand stays as it
/// is, so that a restore can name it.
namespace baton::vault {

QByteArray withContainersAsLists(const QByteArray& database);
QByteArray withContainersAsObjects(const QByteArray& database);

} // namespace baton::vault
