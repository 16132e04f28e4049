#pragma once

#include "core/settings/Settings.h"

#include <QDBusVariant>
#include <QObject>

namespace baton::ui {

/// Styles the application, light or dark. Qt 6.4 does not report the system's scheme, so this asks the
/// desktop portal, and goes by the platform's palette until that answers.
class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(ThemeChoice choice);

    void choose(ThemeChoice choice);

private slots:
    void portalChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void followPortal();
    void apply();

    ThemeChoice choice_{};
    bool platformIsDark_;
    bool systemIsDark_ = platformIsDark_;
    bool following_ = false;
    std::optional<bool> applied_;
};

} // namespace baton::ui
