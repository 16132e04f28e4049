#include "ui/theme/Theme.h"

#include "core/platform/Files.h"
#include "ui/theme/Colours.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QFontDatabase>
#include <QPalette>
#include <QTimer>

namespace baton::ui {
namespace {

constexpr auto portal = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalSettings = "org.freedesktop.portal.Settings";
constexpr auto appearance = "org.freedesktop.appearance";
constexpr auto colourScheme = "color-scheme";
enum Preference : uint { NoPreference, PrefersDark };

QPalette makePalette() {
    QPalette palette(colour(Colour::Surface), colour(Colour::Surface));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colour(Colour::Text));
        palette.setColor(QPalette::Disabled, role, colour(Colour::Quiet));
    }
    palette.setColor(QPalette::Base, colour(Colour::Surface));
    palette.setColor(QPalette::PlaceholderText, colour(Colour::Quiet));
    palette.setColor(QPalette::Highlight, colour(Colour::AccentFill));
    palette.setColor(QPalette::HighlightedText, colour(Colour::OnAccentFill));
    return palette;
}

QString makeStyleSheet() {
    QString sheet = readFile(":/theme/console.qss");
    const auto named = namedColours();
    for (const auto& [name, value] : named.asKeyValueRange())
        sheet.replace("colour(" + name + ')', value.name());
    return sheet;
}

} // namespace

Theme::Theme(ThemeChoice choice)
    : platformIsDark_(QApplication::palette().window().color().lightness() < 128) {
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    if (QFontDatabase::hasFamily("Inter"))
        font.setFamily("Inter");
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);

    choose(choice);
}

void Theme::choose(ThemeChoice choice) {
    choice_ = choice;
    apply();
    if (choice == ThemeChoice::System && !std::exchange(following_, true))
        QTimer::singleShot(0, this, &Theme::followPortal);
}

void Theme::portalChanged(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != appearance || key != colourScheme)
        return;
    const uint preference = value.variant().toUInt();
    systemIsDark_ = preference == NoPreference ? platformIsDark_ : preference == PrefersDark;
    apply();
}

void Theme::followPortal() {
    qRegisterMetaType<QDBusVariant>(); // Or Qt 6.4 finds no slot to connect.
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portalPath, portalSettings, "SettingChanged", this,
                SLOT(portalChanged(QString, QString, QDBusVariant)));
    auto read = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, "Read");
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(read << appearance << colourScheme), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        // The portal's Read method wraps its value in a second variant.
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid())
            portalChanged(appearance, colourScheme, reply.value().variant().value<QDBusVariant>());
        watcher->deleteLater();
    });
}

void Theme::apply() {
    const bool dark = choice_ == ThemeChoice::System ? systemIsDark_ : choice_ == ThemeChoice::Dark;
    if (std::exchange(applied_, dark) == dark)
        return;
    useDarkColours(dark);
    QApplication::setPalette(makePalette());
    qApp->setStyleSheet(makeStyleSheet());
}

} // namespace baton::ui
