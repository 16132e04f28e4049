#pragma once

#include "core/chromium/tab/Tab.h"

#include <QPointer>

namespace baton::assist {

/// Asks the operator when a site or a proxy wants HTTP credentials for one of a tab's documents.
class HttpAuth : public QObject {
    Q_OBJECT

public:
    explicit HttpAuth(chromium::Tab& tab);
    /// Declines the requests that are still unanswered.
    ~HttpAuth() override;

    /// Takes the params of a `Fetch.authRequired`, which may have come to somebody else's session.
    void ask(const cdp::Session& session, const QJsonObject& challenge);

signals:
    void passwordGiven(const QString& password);

private:
    Task<> repeatMissedChallenge();
    void handle(const cdp::Session& session, const cdp::Message& event);
    void declineAll();

    QPointer<chromium::Tab> tab_;
    std::vector<int> prompts_;
    bool hasAsked_ = false;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
