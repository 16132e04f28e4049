#pragma once

#include "core/chromium/assist/HttpAuth.h"
#include "core/chromium/assist/Pickers.h"
#include "core/chromium/assist/Recorder.h"
#include "core/chromium/assist/SecretFields.h"
#include "core/chromium/assist/SecurityKeys.h"
#include "core/chromium/assist/Uploads.h"
#include "core/chromium/browser/TargetRegistry.h"
#include "core/takeover/Condition.h"

namespace baton::assist {

/// Everything that one tab gets while a person works in it from afar. It must go before the tab does, and
/// leaves nothing behind.
class OperatorTools : public QObject {
    Q_OBJECT

public:
    /// `recordValues` names the fields whose values the recording keeps.
    OperatorTools(chromium::Tab& tab, const chromium::TargetRegistry& targets, const std::vector<Locator>& recordValues);
    ~OperatorTools() override;

    /// Ends once its scripts run in every frame.
    Task<> ready() const { return script_.ready(); }

    Uploads& uploads() { return uploads_; }
    SecretFields& secrets() { return secrets_; }
    HttpAuth& httpAuth() { return httpAuth_; }

    /// In its turn among the keys. Gives what was copied.
    Task<QString> edit(protocol::Edit edit);
    /// Whether a picture would show what was typed in a secret field. It errs towards yes.
    Task<bool> showsSecret() const;
    /// Whether the focus is in a multi-line field that still holds what was typed in it.
    Task<bool> hasUnsentText() const;

signals:
    void hinted(const baton::protocol::Hint& hint);
    void stepped(const QJsonObject& details);

private:
    Task<> holdInputUntilReady();
    void handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> moveCaret(chromium::Frame frame, QJsonObject body);
    void followDownloads(const cdp::Message& event);

    chromium::Tab& tab_;
    const chromium::TargetRegistry& targets_;
    PageScript script_;
    Recorder recorder_;
    Pickers pickers_;
    Uploads uploads_;
    HttpAuth httpAuth_;
    SecurityKeys keys_;
    SecretFields secrets_{script_};
    /// The names of those under way, by id.
    QHash<QString, QString> downloads_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
