#pragma once

#include "core/chromium/tab/Tab.h"

#include <QPointer>

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Shows FedCM's dialogs as prompts, including one that opened before the operator came.
class AccountChooser : public QObject {
public:
    AccountChooser(chromium::Browser& browser, chromium::Tab& tab);
    /// Leaves an open dialog for the agent.
    ~AccountChooser() override;

private:
    Task<> enable(cdp::Session session);
    Task<bool> hasProviderPopup();
    void handle(const cdp::Session& session, const cdp::Message& event);
    void ask(const cdp::Session& session, const QJsonObject& dialog);
    void withdraw();

    chromium::Browser& browser_;
    QPointer<chromium::Tab> tab_;
    int prompt_ = 0;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
