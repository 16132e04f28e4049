#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// The password, code and card fields that a person types in, in one tab. The page's side is secrets.js.
class SecretFields : public QObject {
    Q_OBJECT

public:
    explicit SecretFields(PageScript& script);

    bool wereTypedIn() const { return typedIn_; }

    /// Empties the fields. A busy page does so when it next yields, before any command that is sent after
    /// this.
    void empty();
    /// Empties the fields for good: a script that does not yield is terminated, and input that is still on
    /// its way is removed when it arrives. After a few seconds it stops waiting, and leaves the page as
    /// `empty` does.
    Task<> emptyNow();
    /// Empties the fields of forms that have been sent and are now hidden. The page gets no event.
    Task<> emptySpent();

signals:
    /// `entry` stays the same while the person edits one password.
    void passwordTyped(const QString& entry, const QString& password);

private:
    void handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> enterShadowRoot(chromium::Frame frame, QJsonObject host);

    PageScript& script_;
    bool typedIn_ = false;
    /// Counts the calls of `enterShadowRoot` in progress.
    int pendingShadowRoots_ = 0;
    Deferred<> shadowRootsEntered_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
