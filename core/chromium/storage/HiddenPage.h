#pragma once

#include "core/chromium/storage/Context.h"

namespace baton::chromium {

/// A page that no agent sees, for reaching an origin's storage. Baton answers its requests itself, so the
/// site and its service worker hear nothing.
class HiddenPage : public QObject {
public:
    explicit HiddenPage(Context context) : context_(std::move(context)) {}
    ~HiddenPage() override;

    /// Calls a function of storage.js in a frame that has this storage. `argument` is JSON. Gives the JSON of
    /// CDP's answer, for `textOf`.
    Task<QByteArray> callAt(StoragePlace place, QString function, QByteArray argument);
    /// The text that the function returned. It may be called on any thread.
    static QByteArray textOf(const QByteArray& answer);

private:
    Task<> create();
    Task<> open();
    /// Loads the origins as nested frames, the outermost first, and returns the innermost frame.
    Task<Frame> visit(QStringList origins);
    Task<> interceptRequests(cdp::Session session);
    void handle(const cdp::Session& session, const cdp::Message& event);

    Context context_;
    /// Set while the browser is creating the page, so that a page that arrives too late is still closed.
    std::optional<Task<QString>> creating_;
    QString targetId_;
    std::optional<cdp::Session> session_;
    QStringList origins_;
    Deferred<Frame> arrival_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::chromium
