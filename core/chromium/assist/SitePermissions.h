#pragma once

#include "core/chromium/assist/Notices.h"
#include "core/chromium/assist/PageScript.h"

#include <map>
#include <set>

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Asks the operator when a page wants a permission, and sets the answer for that origin in the tab's
/// context. CDP cannot answer the browser's own bubble, so permissions.js holds the page's call back until
/// then.
class SitePermissions : public QObject {
public:
    SitePermissions(chromium::Browser& browser, chromium::Tab& tab, PageScript& script, Notices& notices);
    ~SitePermissions() override;

private:
    struct Call {
        chromium::Frame frame;
        int id = 0;
    };
    struct Request {
        /// The origin that the prompt names. The browser keeps a frame's permissions under the origin of its
        /// page, except for access to the frame's own storage.
        QString origin;
        QString topOrigin;
        QStringList names;
        /// Empty if the browser has refused the page already.
        std::vector<Call> calls;
        int prompt = 0;
    };

    void handle(const chromium::Frame& frame, const QJsonObject& body);
    bool needsAnswer(const Request& request, const QJsonObject& body) const;
    void ask(const QString& key, const Request& request);
    Task<> decide(QString key, protocol::Answer answer);
    Task<> resume(Call call, protocol::Answer answer);
    void forgetFrame(const QString& frameId);

    chromium::Browser& browser_;
    QPointer<chromium::Tab> tab_;
    QString contextId_;
    PageScript& script_;
    Notices& notices_;
    /// By origin and names, so that a repeated call joins the open prompt.
    std::map<QString, Request> open_;
    /// The next operator is asked again.
    std::set<QString> blocked_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
