#pragma once

#include "core/types/EnumNames.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

#include <array>
#include <optional>
#include <vector>

namespace baton::vault {

enum class SameSite { Strict, Lax, None };
constexpr auto namesOf(SameSite /*tag*/) {
    return std::array{"Strict", "Lax", "None"};
}

struct Cookie {
    QString name;
    QString value;
    /// With a leading dot it is sent to subdomains too.
    QString domain;
    QString path = "/";
    /// In seconds since 1970. Nothing for a session cookie.
    std::optional<double> expires;
    bool httpOnly = false;
    bool secure = false;
    std::optional<SameSite> sameSite;
    /// The top-level site of a partitioned cookie.
    QString partitionKey;
    bool crossSiteAncestor = true;
    /// Fields that Baton keeps and exports, but does not use.
    QJsonObject extra;

    bool operator==(const Cookie&) const = default;
    QString host() const { return domain.startsWith('.') ? domain.mid(1) : domain; }
};

using Items = std::vector<std::pair<QString, QString>>;

struct OriginStorage {
    QString origin;
    /// Set for partitioned storage, which a frame gets inside a page of another site.
    QString topOrigin;
    Items localStorage;
    Items sessionStorage;
    /// The JSON of each database, in Playwright's shape. Only resources/scripts/storage.js looks into it.
    QByteArrayList indexedDb;
    /// The same for each file and folder of the origin's private file system.
    QByteArrayList opfs;
    QJsonObject extra;

    bool operator==(const OriginStorage&) const = default;
};

/// Something that could not be captured or restored. It never holds a value.
struct Skipped {
    QString what;
    QString why;

    bool operator==(const Skipped&) const = default;
};

/// What one browser context knows of its logins.
struct StorageState {
    std::vector<Cookie> cookies;
    std::vector<OriginStorage> origins;
    /// The origins that the capture looked at, empty ones included.
    QStringList covered;
    std::vector<Skipped> skipped;
    QJsonObject extra;

    bool operator==(const StorageState&) const = default;
};

} // namespace baton::vault
