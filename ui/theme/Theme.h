#pragma once

#include "core/base/Settings.h"

#include <QDBusVariant>
#include <QObject>

namespace baton::ui {

/// Styles the application, light or dark. Qt 6.4 does not report the system's scheme, so this asks the
/// desktop portal, and goes by the platform's palette until that answers.
class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(ThemeChoice choice);

private slots:
    void portalChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void followPortal();
    void apply(bool dark);

    bool platformIsDark_;
    std::optional<bool> applied_;
};

} // namespace baton::ui
