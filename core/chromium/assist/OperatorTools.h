#pragma once

#include "core/chromium/assist/BrowserQuestions.h"
#include "core/chromium/assist/HttpAuth.h"
#include "core/chromium/assist/Pickers.h"
#include "core/chromium/assist/Recorder.h"
#include "core/chromium/assist/SecretFields.h"
#include "core/chromium/assist/SecurityKeys.h"
#include "core/chromium/assist/Uploads.h"
#include "core/chromium/browser/TargetRegistry.h"
#include "core/takeover/Condition.h"

namespace baton::assist {

/// The tools that an operator at a console has in one tab. Destroy it before the tab; it leaves nothing in
/// the page.
class OperatorTools : public QObject {
    Q_OBJECT

public:
    /// `recordValues` names the fields whose values the recording keeps.
    OperatorTools(chromium::Browser& browser, chromium::Tab& tab, const std::vector<Locator>& recordValues);
    ~OperatorTools() override;

    /// Ends once its scripts run in every frame.
    Task<> ready() const { return script_.ready(); }

    Uploads& uploads() { return uploads_; }
    SecretFields& secrets() { return secrets_; }
    HttpAuth& httpAuth() { return httpAuth_; }

    /// `page::Assist` describes these three.
    Task<QString> edit(protocol::Edit edit);
    Task<bool> showsSecret() const;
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
    BrowserQuestions questions_;
    SecretFields secrets_{script_};
    /// The file names of the downloads in progress, by id.
    QHash<QString, QString> downloads_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
