#pragma once

#include "core/chromium/assist/PageScript.h"
#include "core/chromium/assist/PageWorldScript.h"
#include "core/webauthn/Rules.h"

namespace baton::assist {

/// Turns a tab's WebAuthn calls into prompts, for the key on the operator's desk. The page's side is
/// credentials.js, in the page's own world, and keys.js.
class SecurityKeys : public QObject {
public:
    SecurityKeys(chromium::Tab& tab, PageScript& script);
    ~SecurityKeys() override;

private:
    struct Call {
        chromium::Frame frame;
        int id = 0;
        /// It is 0 while the frame is being checked.
        int prompt = 0;
    };
    using CallPtr = std::shared_ptr<Call>;

    void handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> showPrompt(CallPtr call, QJsonValue options);
    Task<> finish(const CallPtr& call, protocol::Answer answer);
    void refuse(const Call& call, const webauthn::Refusal& refusal);
    void withdraw();

    QPointer<chromium::Tab> tab_;
    PageScript& script_;
    PageWorldScript pageWorld_;
    /// A tab has one open call at a time.
    CallPtr open_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
