#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// The password, code and card fields that a person types in, in one tab. The page's side is secrets.js.
class SecretFields : public QObject {
    Q_OBJECT

public:
    explicit SecretFields(PageScript& script);

    bool wereTypedIn() const { return typedIn_; }

    /// Empties them. A busy page does so when it next yields, before any command that is sent after this.
    void empty();
    /// Empties them for good: a script that does not yield is ended, and input that is still on its way is
    /// emptied as it lands. It waits a few seconds at most, and then leaves the page as `empty` does.
    Task<> emptyNow();
    /// Empties those of a form that has been sent and is now hidden. The page is not told.
    Task<> emptySpent();

signals:
    /// `entry` stays the same while the person edits one password.
    void passwordTyped(const QString& entry, const QString& password);

private:
    void handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> enterShadowRoot(chromium::Frame frame, QJsonObject host);

    PageScript& script_;
    bool typedIn_ = false;
    /// The `enterShadowRoot`s under way.
    int pendingShadowRoots_ = 0;
    Deferred<> shadowRootsEntered_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
