#include "ui/settings/TeamDialog.h"

#include "core/client/Api.h"
#include "core/client/Team.h"
#include "ui/settings/RunToEnd.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Tone.h"

namespace baton::ui {

TeamDialog::TeamDialog(QWidget* parent, Home home)
    : Form(parent, "teamDialog", tr("Connect to a team")), home_(std::move(home)),
      known_(client::team::remembered(home_)) {
    address_->setPlaceholderText("baton.example.com:7420");
    address_->setText(known_ ? known_->url.toString() : QString());
    token_->setEchoMode(QLineEdit::Password);
    token_->setPlaceholderText(tr("From your team's admin. It is kept in the keychain"));
    QPushButton* leaving = makeButton("leaveTeam", tr("Use this computer instead"));
    QPushButton* cancel = makeButton("cancel", tr("Cancel"));
    QPushButton* joining = makeButton("joinTeam", tr("Connect"), "primary");
    connect(leaving, &QPushButton::clicked, this, [this] { attempt(leave()); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(joining, &QPushButton::clicked, this, [this] { attempt(join({})); });
    finish({leaving, nullptr, cancel, joining});
    leaving->setVisible(known_.has_value());
}

Task<> TeamDialog::join(QString fingerprint) {
    const QUrl url = client::team::urlOf(address_->text());
    const QString pinned = known_ && known_->url == url ? known_->fingerprint : QString();
    client::BrokerAddress address{url, token_->text().trimmed(),
                                  fingerprint.isEmpty() ? pinned : fingerprint};

    tell(Tone::Plain, tr("Connecting…"));
    // A renewed certificate needs confirming, and not the token again.
    if (address.token.isEmpty() && known_ && known_->url == url)
        address.token = co_await client::team::tokenFor(home_, url);
    if (address.token.isEmpty())
        throw Error(ErrorCode::Validation, Message::verbatim(tr("Enter your token.")));

    client::Api api([address] { return address; });
    try {
        const QJsonObject me = co_await api.call("GET", "/api/me", QJsonObject(), 10s);
        if (me[u"role"] == "agent")
            throw Error(ErrorCode::Forbidden, Message::verbatim(tr("That is an agent's token.")),
                        Message::verbatim(tr("Ask for an operator's.")));
    } catch (const Error& error) {
        const QString presented = error.details()[u"fingerprint"].toString();
        if (presented.isEmpty())
            throw error.code() == ErrorCode::BrokerUnreachable ? Error(error.code(), error.cause()) : error;
        askToPin(url.authority(), presented, !pinned.isEmpty());
        co_return;
    }
    co_await runToEnd(client::team::remember(home_, address));
    emit joined(address);
    accept();
}

void TeamDialog::askToPin(const QString& host, const QString& fingerprint, bool hasChanged) {
    tell(Tone::Warning, tr("The certificate is not trusted. Your token has not been sent."));
    const QString news = hasChanged ? tr("The certificate of %1 has changed since you confirmed it.")
                                    : tr("No authority vouches for the certificate of %1.");
    const qsizetype half = fingerprint.size() / 2 + 1;
    confirm(this, tr("Trust it"),
            news.arg(host) + ' ' + tr("Its SHA-256 fingerprint is:") + "\n\n" + fingerprint.left(half) +
                '\n' + fingerprint.mid(half) + "\n\n" +
                tr("Trust it only if your admin gives you the same. Whoever has this server will see the "
                   "passwords that you type."),
            [this, fingerprint] { attempt(join(fingerprint)); });
}

Task<> TeamDialog::leave() {
    emit left();
    co_await client::team::forget(home_);
    accept();
}

} // namespace baton::ui
