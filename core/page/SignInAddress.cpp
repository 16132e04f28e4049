#include "core/page/SignInAddress.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton::page {

bool isSignInBelow(const Condition& loggedIn, const QString& url) {
    static const QRegularExpression signIn(R"(/(log|sign)[-_]?(in|on)(\.\w+)?/?$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QString& pattern = loggedIn.urlPattern;
    if (loggedIn.target || !pattern.startsWith('/') || pattern.contains('?') || pattern.contains('#'))
        return false;
    return QUrl(url).path().contains(signIn) && !pattern.contains(signIn);
}

} // namespace baton::page
