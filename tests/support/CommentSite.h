#pragma once

#include "core/http/Router.h"
#include "core/http/Server.h"

namespace baton::test {

/// A page whose textarea has the focus and posts at Ctrl+Enter, with a frame from another site. Both sites
/// set a cookie. Typing "!" opens a dialog.
class CommentSite {
public:
    QString url() const { return server_.url(); }
    /// "ready", each comment that was posted, and each key with Ctrl or a long name, such as "Ctrl+r KeyR
    /// 82".
    const QStringList& heard() const { return heard_; }
    void forget() { heard_.clear(); }

private:
    http::Response answer(const http::Request& request) {
        if (request.method == "POST")
            heard_ << request.body;
        const QString page = R"html(<!doctype html><title>Issue 7</title>
            <textarea aria-label="Comment" id="field"></textarea><iframe src="%1/frame"></iframe>
            <script>
              const tell = (body) => fetch('/heard', { method: 'POST', body });
              field.onkeydown = (event) => {
                const { key, code, keyCode, ctrlKey, shiftKey } = event;
                if (key === '!') alert('Sure?');
                if (ctrlKey || key.length > 1) tell(`${ctrlKey ? 'Ctrl+' : ''}${shiftKey ? 'Shift+' : ''}${key} ${code} ${keyCode}`);
                if (key !== 'Enter' || !ctrlKey || shiftKey) return;
                tell(field.value);
                field.value = '';
              };
              onload = () => (field.focus(), tell('ready'));
            </script>)html";
        const QString body = request.path == "/" ? page.arg(url().replace("127.0.0.1", "localhost")) : "<p>";
        return {.headers = {{"Content-Type", "text/html"}, {"Set-Cookie", "id=1; SameSite=None; Secure"}},
                .body = body.toUtf8()};
    }

    QStringList heard_;
    http::Server server_{{"127.0.0.1", 0},
                         {[this](const http::Request& request) { return http::ready(answer(request)); }}};
};

} // namespace baton::test
