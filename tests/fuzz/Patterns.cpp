// The input is a condition in JSON, or a pattern on its first line and an address or a name after it.

#include "core/broker/NavigationGuard.h"
#include "core/broker/Permissions.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/takeover/Condition.h"
#include "tests/fuzz/Fuzz.h"

#include <vector>

using namespace baton;
using namespace baton::fuzz;

namespace {

/// The textbook's table: `reached[n]` says whether the pattern so far matches the first n characters.
bool referenceGlob(const QString& text, const QString& pattern) {
    std::vector<char> reached(text.size() + 1);
    reached[0] = 1;
    for (const QChar mark : pattern) {
        std::vector<char> next(reached.size());
        for (qsizetype n = 0; n <= text.size(); ++n)
            next[n] = mark == u'*' ? reached[n] || (n > 0 && next[n - 1])
                                   : n > 0 && reached[n - 1] && text[n - 1] == mark;
        reached = next;
    }
    return reached.back();
}

QString beforeQuery(const QString& url) {
    return url.section('?', 0, 0).section('#', 0, 0);
}

void checkMatching(const QString& text, const QString& pattern) {
    const bool matches = referenceGlob(text, pattern);
    check(globMatches(text, pattern) == matches, "a glob matches as the reference does");

    const QString subject = beforeQuery(pattern) == pattern ? beforeQuery(text) : text;
    if (pattern.startsWith('/') && !pattern.startsWith("//"))
        check(urlMatches("https://a/" + text, pattern) == urlMatches("http://b.test:1/" + text, pattern),
              "a pattern for the path never sees the host");
    else
        check(urlMatches(text, pattern) ==
                  referenceGlob(subject, pattern.contains('*') ? pattern : '*' + pattern + '*'),
              "a URL pattern is a glob or a substring, and sees the query only if it has one");

    using broker::Action;
    const Principal agent{.role = Role::Agent, .states = pattern};
    const Principal person{.role = Role::Operator, .states = pattern, .grants = {text}};
    const auto login = broker::Resource::login(text);
    for (const Action action : {Action::UseLogin, Action::SeeLogin, Action::ReadLogin, Action::WriteLogin})
        check(permits(agent, action, login) == matches, "an agent gets just the logins that its glob names");
    check(permits(person, Action::UseLogin, login) == (text == u"open_logins") &&
              !permits(person, Action::ReadLogin, login),
          "a person needs the grant, whatever the glob");
}

void checkAddress(const QString& url) {
    const QString bare = withoutSecrets(url);
    check(beforeQuery(bare) == bare, "an address without secrets has no query or fragment");
    check(withoutSecrets(bare) == bare, "removing secrets once is enough");
    if (const QString origin = webOriginOf(url); !origin.isEmpty())
        check(webOriginOf(origin) == origin, "an origin is its own origin");
    if (const auto allowed = unlessRefused([&] { return broker::allowedUrl(url, {}); }))
        check(allowed->startsWith("http://") || allowed->startsWith("https://") || allowed == "about:blank",
              "only web addresses may be opened");
}

std::optional<Condition> readCondition(const QJsonObject& object) {
    return Condition::read(Fields(json::object("resume_on", object)), "resume_on");
}

void checkCondition(const QByteArray& text) {
    const auto condition =
        unlessRefused([&] { return readCondition(json::parseObject(text, "The condition")).value(); });
    if (!condition)
        return;
    const Condition stored = readCondition(condition->toJson()).value();
    check(stored.urlPattern == condition->urlPattern && stored.target == condition->target &&
              stored.until == condition->until,
          "a condition survives being stored");
    check(!condition->describe().isEmpty(), "a condition can be put in words");
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // The reference takes the product of the two lengths.
    constexpr qsizetype longest = 200;
    const QString text = QString::fromUtf8(bytesOf(data, size));
    const QString subject = text.section('\n', 1);
    checkMatching(subject.left(longest), text.section('\n', 0, 0).left(longest));
    checkAddress(subject);
    checkCondition(bytesOf(data, size));
    return 0;
}
