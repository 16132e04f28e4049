#pragma once

#include "core/assist/Challenges.h"
#include "core/assist/Pickers.h"
#include "core/assist/Recorder.h"
#include "core/assist/SecretFields.h"
#include "core/assist/SecurityKeys.h"
#include "core/assist/Uploads.h"
#include "core/browser/Targets.h"
#include "core/takeover/Condition.h"

namespace baton::assist {

/// Everything that one tab gets while a person works in it from afar. It must go before the tab does, and
/// leaves nothing behind.
class Assist : public QObject {
    Q_OBJECT

public:
    /// `recordValues` names the fields whose values the recording keeps.
    Assist(browser::Tab& tab, const browser::Targets& targets, const std::vector<Locator>& recordValues);
    ~Assist() override;

    /// Ends once its scripts run in every frame.
    Task<> running() const { return script_.running(); }

    Uploads& uploads() { return uploads_; }
    SecretFields& secrets() { return secrets_; }
    Challenges& challenges() { return challenges_; }

    /// In its turn among the keys. Gives what was copied.
    Task<QString> edit(protocol::Edit edit);
    bool hasSeenSecret() const { return secrets_.wereTypedIn(); }
    /// Whether a picture would show what was typed in a secret field. It errs towards yes.
    Task<bool> showsSecret();
    /// Whether the focus is in a multi-line field that still holds what was typed in it.
    Task<bool> hasUnsentText();

signals:
    void hinted(const baton::protocol::Hint& hint);
    void stepped(const QJsonObject& details);

private:
    Task<> holdInputUntilReady();
    void hear(const browser::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> moveCaret(browser::Frame frame, QJsonObject body);
    void followDownloads(const cdp::Message& event);

    browser::Tab& tab_;
    const browser::Targets& targets_;
    PageScript script_;
    Recorder recorder_;
    Pickers pickers_;
    Uploads uploads_;
    Challenges challenges_;
    SecurityKeys keys_;
    SecretFields secrets_{script_};
    /// The names of those under way, by id.
    QHash<QString, QString> downloads_;
};

} // namespace baton::assist
