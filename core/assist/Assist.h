#pragma once

#include "core/assist/Challenges.h"
#include "core/assist/Pickers.h"
#include "core/assist/Recorder.h"
#include "core/assist/SecurityKeys.h"
#include "core/assist/Uploads.h"
#include "core/browser/Targets.h"

namespace baton::assist {

/// Everything that one tab gets while a person works in it from afar. It must go before the tab does, and
/// leaves nothing behind.
class Assist : public QObject {
    Q_OBJECT

public:
    Assist(browser::Tab& tab, const browser::Targets& targets);
    ~Assist() override;

    Uploads& uploads() { return uploads_; }
    Challenges& challenges() { return challenges_; }

    /// In its turn among the keys. Gives what was copied.
    Task<QString> edit(protocol::Edit edit);
    /// Empties the password, code and card fields that were typed in.
    Task<> emptySecrets();
    /// Whether one has been typed in.
    bool hasSeenSecret() const { return typedSecret_; }
    /// Whether a picture would show what was typed in one. It errs towards yes.
    Task<bool> showsSecret();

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
    bool typedSecret_ = false;
    /// The names of those under way, by id.
    QHash<QString, QString> downloads_;
};

} // namespace baton::assist
