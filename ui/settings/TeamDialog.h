#pragma once

#include "core/async/Task.h"
#include "core/client/BrokerAddress.h"
#include "core/platform/Home.h"
#include "ui/widgets/Form.h"

namespace baton::ui {

/// "Connect to a team". The token goes to no server whose certificate is neither verified nor confirmed.
class TeamDialog : public Form {
    Q_OBJECT

public:
    TeamDialog(QWidget* parent, Home home);

signals:
    /// The team's broker has accepted the token, and has been remembered.
    void joined(const baton::client::BrokerAddress& address);
    void left();

private:
    Task<> join(QString fingerprint);
    void askToPin(const QString& host, const QString& fingerprint, bool hasChanged);
    Task<> leave();

    Home home_;
    std::optional<client::BrokerAddress> known_;
    QLineEdit* address_ = add("teamAddress", tr("Address"), new QLineEdit);
    QLineEdit* token_ = add("teamToken", tr("Your token"), new QLineEdit);

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
