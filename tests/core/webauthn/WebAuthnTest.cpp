#include "core/fido/Keys.h"
#include "core/webauthn/Rules.h"
#include "tests/support/Checks.h"

using namespace baton;

class WebAuthnTest : public QObject {
    Q_OBJECT

    static QString verdictOn(const protocol::KeyRequest& request) {
        return webauthn::refusalOf(request).value_or(webauthn::Refusal{"ok"}).name;
    }

private slots:
    void theRelyingPartyMustBeTheOriginsOwn() {
        const QList<std::array<QString, 3>> cases{
            {"https://login.example.com:1337", "login.example.com", "ok"},
            {"https://login.example.com", "example.com", "ok"},
            {"https://a.b.example.co.uk", "example.co.uk", "ok"},
            {"https://xn--bcher-kva.example", "xn--bcher-kva.example", "ok"},
            {"http://localhost:8080", "localhost", "ok"},
            {"https://login.example.com", "m.login.example.com", "SecurityError"},
            {"https://login.example.com", "com", "SecurityError"},
            {"https://login.example.com", "", "SecurityError"},
            {"https://login.example.com", "ample.com", "SecurityError"},
            {"https://example.com.evil.org", "example.com", "SecurityError"},
            {"https://example.co.uk", "co.uk", "SecurityError"},
            {"https://me.github.io", "github.io", "SecurityError"},
            {"https://me.github.io.", "github.io.", "SecurityError"},
            {"https://login.example.com.", "example.com.", "ok"},
            {"https://login.example.com.", "example.com", "SecurityError"},
            {"https://login.example.com.", "", "SecurityError"},
            {"https://www.example.compute.amazonaws.com", "amazonaws.com", "SecurityError"},
            {"https://10.0.0.1", "10.0.0.1", "SecurityError"},
            {"https://[::1]", "::1", "SecurityError"},
            {"http://example.com", "example.com", "NotAllowedError"},
            {"https://example.com/\"", "example.com", "NotAllowedError"},
            {"null", "", "NotAllowedError"}};
        for (const auto& [origin, rpId, verdict] : cases)
            QVERIFY2(verdictOn({.origin = origin, .rpId = rpId}) == verdict, qPrintable(origin + ' ' + rpId));
    }

    void sizesHaveLimits() {
        protocol::KeyRequest request{.origin = "https://a.example", .rpId = "a.example", .creates = true};
        for (const auto& [size, verdict] : {std::pair(0, "TypeError"), {65, "TypeError"}, {64, "ok"}}) {
            request.userId = webauthn::textOf(QByteArray(size, 'u'));
            QCOMPARE(verdictOn(request), verdict);
        }
        request.credentials.resize(257);
        QCOMPARE(verdictOn(request), "NotSupportedError");
    }

    void clientDataHasTheSpecifiedOrder() {
        QCOMPARE(
            webauthn::clientDataOf(
                {.origin = "https://a.example", .topOrigin = "https://b.example", .challenge = "_-8=\""}),
            "{\"type\":\"webauthn.get\",\"challenge\":\"_-8\",\"origin\":\"https://a.example\","
            "\"crossOrigin\":true,\"topOrigin\":\"https://b.example\"}");
    }

    void theConsoleChecksAgainBeforeItLooksForAKey() {
        fido::Keys keys;
        const auto outcome = keys.attempt({{.origin = "https://evil.example", .rpId = "bank.example"}});
        QTRY_VERIFY(outcome.isSettled());
        VERIFY_CONTAINS(test::errorOf([&] { outcome.result(); }), "relying party");
    }
};

QTEST_GUILESS_MAIN(WebAuthnTest)
#include "WebAuthnTest.moc"
