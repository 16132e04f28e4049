#include "core/api/common/TicketSigner.h"
#include "core/chromium/gateway/ClientSessions.h"
#include "core/chromium/gateway/FileGuard.h"
#include "core/chromium/gateway/PasswordMask.h"
#include "core/chromium/gateway/PausePolicy.h"
#include "core/chromium/gateway/Redaction.h"
#include "core/json/Json.h"
#include "tests/support/Checks.h"

using namespace baton;
using namespace baton::gateway;

class PauseTest : public QObject {
    Q_OBJECT

private slots:
    void commandsPassWaitOrFail_data() {
        QTest::addColumn<QByteArray>("rulings");
        // P, H or R: on a running target, on a new one, if sent before, and when a person stepped in.
        const std::vector<std::pair<const char*, const char*>> rows{
            {"Input.dispatchKeyEvent", "RRRH"},
            {"Input.insertText", "RRRH"},
            {"Page.navigate", "RRRH"},
            {"Page.reload", "RRRH"},
            {"Page.handleJavaScriptDialog", "RRRR"},
            {"Runtime.evaluate", "HHHH"},
            {"Runtime.callFunctionOn", "HHHH"},
            {"Page.captureScreenshot", "HHHH"},
            {"Network.getRequestPostData", "HHHH"},
            {"Storage.getCookies", "HHHH"},
            {"Target.closeTarget", "HHHH"},
            {"Target.createTarget", "HHHH"},
            {"Future.command", "HHHH"},
            {"Runtime.enable", "HPPH"},
            {"Page.addScriptToEvaluateOnNewDocument", "HPPH"},
            {"Emulation.setDeviceMetricsOverride", "HPPH"},
            {"Runtime.runIfWaitingForDebugger", "PPPP"},
            {"Target.attachToTarget", "PPPP"},
            {"Fetch.continueRequest", "PPPP"},
            {"Target.disposeBrowserContext", "PPPH"},
            {"Browser.close", "PPPH"}};
        for (const auto& [method, rulings] : rows)
            QTest::newRow(method) << QByteArray(rulings);
    }

    void commandsPassWaitOrFail() {
        QFETCH(QByteArray, rulings);
        const QByteArrayView method = QTest::currentDataTag();
        PausePolicy fresh;
        PausePolicy taught;
        taught.learn(method, "{}");
        QByteArray found;
        for (const Ruling ruling :
             {fresh.judge(method, "{}", Pause::Asked, false), fresh.judge(method, "{}", Pause::Asked, true),
              taught.judge(method, "", Pause::Asked, false),
              fresh.judge(method, "{}", Pause::Imposed, false)})
            found += "PHR"[static_cast<int>(ruling)];
        QCOMPARE(found, rulings);
        QCOMPARE(fresh.judge(method, "{}", Pause::None, false), Ruling::Pass);
    }

    void aScriptIsKnownByItsSource() {
        constexpr auto method = "Page.addScriptToEvaluateOnNewDocument";
        PausePolicy policy;
        policy.learn(method, "{\"source\":\"a\",\"worldName\":\"one\"}");
        QCOMPARE(policy.judge(method, "{\"worldName\":\"two\", \"source\":\"a\"}", Pause::Asked, false),
                 Ruling::Pass);
        QCOMPARE(policy.judge(method, "{\"source\":\"b\"}", Pause::Asked, false), Ruling::Hold);
    }

    void aCommandIsAboutTheContextThatItNames() {
        const cdp::Session nowhere(nullptr);
        const auto info = [](const char* target, const char* context) {
            return json::object("targetInfo", json::object("targetId", target, "browserContextId", context));
        };
        chromium::TargetRegistry targets(nowhere);
        targets.follow({json::object("method", "Target.targetCreated", "params", info("far", "B"))});
        ClientSessions sessions;
        const ClientSession& root = sessions.add(nowhere.child("root"), {}, {});
        const ClientSession& page = sessions.add(nowhere.child("s1"), "root", info("near", "A"));
        const ClientSession& worker = sessions.add(nowhere.child("s2"), "s1", {});
        sessions.noteWindow(7, "C");
        const auto about = [&](const ClientSession& clientSession, const char* method,
                               const QJsonObject& params) {
            return sessions.contextOf(clientSession, {.method = method, .params = json::compact(params)},
                                      targets);
        };
        QCOMPARE(about(worker, "Runtime.evaluate", {{"targetId", "far"}}), "A");
        QCOMPARE(about(page, "Target.closeTarget", {{"targetId", "far"}}), "B");
        QCOMPARE(about(root, "Target.activateTarget", {{"targetId", "near"}}), "A");
        QCOMPARE(about(root, "Target.sendMessageToTarget", {{"sessionId", "s1"}}), "A");
        QCOMPARE(about(page, "Storage.getCookies", {{"browserContextId", "B"}}), "B");
        QCOMPARE(about(root, "Browser.setWindowBounds", {{"windowId", 7}}), "C");
        QCOMPARE(about(root, "Tracing.start", {}), "");
        QCOMPARE(sessions.remove("s1"), QStringList({"s1", "s2"}));
    }

    void eventsLoseWhatWasTyped() {
        const QJsonObject headers{{"Authorization", "typed"}, {"X-Anything", "typed"}, {"Accept", "kept"}};
        const QJsonArray listed{json::object("name", "set-cookie", "value", "typed"),
                                json::object("name", "location", "value", "kept")};
        const std::vector<std::pair<const char*, QJsonObject>> events{
            {"Network.requestWillBeSent",
             json::object("request", json::object("postData", "typed", "postDataEntries", QJsonArray{"typed"},
                                                  "headers", headers))},
            {"Network.requestWillBeSentExtraInfo",
             json::object("headers", headers, "associatedCookies", QJsonArray{"typed"})},
            {"Network.responseReceived",
             json::object("response", json::object("requestHeaders", headers, "headersText", "typed"))},
            {"Fetch.requestPaused", json::object("responseHeaders", listed)},
            {"Network.webSocketFrameSent",
             json::object("requestId", "kept", "response", json::object("payloadData", "typed"))},
            {"Network.eventSourceMessageReceived", json::object("requestId", "kept", "data", "typed")},
            {"Runtime.consoleAPICalled", json::object("type", "kept", "args", QJsonArray{"typed"})},
            {"Runtime.exceptionThrown",
             json::object("exceptionDetails",
                          json::object("url", "kept", "text", "typed", "exception", headers))},
            {"Log.entryAdded", json::object("entry", json::object("level", "kept", "text", "typed"))}};
        for (const auto& [method, params] : events) {
            QCOMPARE(treatmentOf(method), Treatment::Redact);
            const QByteArray shown = json::compact(redacted(method, params));
            QVERIFY2(shown.contains("kept") && !shown.contains("typed"), shown);
        }
        QCOMPARE(privateHeaders(headers).size(), 2);
        QCOMPARE(treatmentOf("DOM.attributeModified"), Treatment::Drop);
        QCOMPARE(treatmentOf("Page.frameNavigated"), Treatment::Show);
        for (const char* unknown : {"Future.event", "Page.future", "Network.future", "Runtime.future"})
            QCOMPARE(treatmentOf(unknown), Treatment::Drop);
    }

    void aPasswordIsMaskedInEachSpellingAndComesBack() {
        PasswordMask mask;
        mask.note("entry", "pä\"ss w&rd/€1");
        const QByteArrayList spellings{"pä\"ss w&rd/€1",
                                       "p%C3%A4%22ss+w%26rd%2F%E2%82%AC1",
                                       "p%c3%a4%22ss%20w&rd/%e2%82%ac1",
                                       "p%E4%22ss+w%26rd%2F%801",
                                       "p%25C3%25A4%2522ss%2Bw%2526rd%252F%25E2%2582%25AC1",
                                       "p\\u00e4\\\"ss w\\u0026rd\\/\\u20ac1",
                                       "p&auml;&quot;ss w&amp;rd/&#8364;1"};
        for (const QByteArray& spelling : spellings)
            for (const char* before : {"", "a", "ab"}) {
                const QByteArray text = before + spelling + " end";
                const QByteArray message =
                    json::compact({{"text", QString(text)}, {"bytes", QString(text.toBase64())}});
                const QByteArray shown = mask.masked(message);
                const QJsonObject read = json::parseObject(shown, "message");
                QVERIFY2(
                    read["text"].toString().contains(QRegularExpression("^a?b?withheld[0-9a-f]{16} end$")),
                    shown);
                QCOMPARE(QByteArray::fromBase64(read["bytes"].toString().toLatin1()),
                         read["text"].toString().toUtf8());
                QCOMPARE(mask.unmasked(shown), message);
            }
    }

    void aPlainWordIsMaskedOnlyAsAWholeValueBesideTalkOfPasswords() {
        PasswordMask mask;
        mask.note("entry", "stri");
        mask.note("entry", "string");
        const auto isMasked = [&](const char* key, const char* text) {
            return mask.masked(json::compact({{key, text}, {"name", "password"}})).contains("withheld");
        };
        for (const char* text : {"string", "/in?user=a&pw=string", "pw=string&user=a", "{\"pw\":\"string\"}",
                                 "\r\n\r\nstring\r\n"})
            QVERIFY2(isMasked("value", text), text);
        for (const char* text : {"stri", "a string", "/string/1", "strings"})
            QVERIFY2(!isMasked("value", text), text);
        QVERIFY(!isMasked("type", "string"));
        const QByteArray coded = json::compact({{"bytes", QString(QByteArray("u=a&pw=string").toBase64())}});
        QVERIFY(mask.masked(coded) != coded);
    }

    void anOrdinaryWordLeavesThePageAsItIs() {
        PasswordMask mask;
        for (const char* word : {"admin", "notification", "Administration", "password"})
            mask.note(word, word);
        for (const char* text : {"admin", "/find?q=admin", "/notifications", "Site Administration"}) {
            const QByteArray message = json::compact({{"value", text}});
            QCOMPARE(mask.masked(message), message);
        }
        QCOMPARE(mask.masked(R"({"value":"password"})"), R"({"value":"password"})");
    }

    void aLongPasswordIsMaskedWhole() {
        PasswordMask mask;
        QString password;
        for (int i = 0; i < 150; ++i)
            password += QString("é-%1 secret").arg(i);
        mask.note("entry", password);
        QVERIFY(!mask.masked(json::compact({{"value", password}})).contains("secret"));
    }

    void noSpellingOfAFileGetsThrough() {
        const auto reaches = [](const char* url) {
            return reachesFiles({.method = "Page.navigate", .params = json::compact({{"url", url}})});
        };
        for (const char* url :
             {"file:///a", " FiLe:/a", "fi\tle:///a", "view-source:file:///a", "devtools://devtools/x"})
            QVERIFY2(reaches(url), url);
        for (const char* url :
             {"https://a.example/file:", "about:blank", "data:,file:", "view-source:http://a.example"})
            QVERIFY2(!reaches(url), url);
    }

    void aTicketOpensOneThingForAWhile() {
        TimePoint now = fromEpochMs(1000);
        const api::TicketSigner tickets("secret", [&] { return now; });
        const QString lasting = tickets.issue("a");
        const QString brief = tickets.issue("a", 1s);
        QVERIFY(tickets.accepts(brief, "a") && !tickets.accepts(lasting, "b") && !tickets.accepts("", "a"));
        QVERIFY(!api::TicketSigner("other", systemNow).accepts(lasting, "a"));
        now += 1s;
        QVERIFY(tickets.accepts(lasting, "a") && !tickets.accepts(brief, "a") &&
                !tickets.accepts('9' + brief, "a"));
    }
};

QTEST_APPLESS_MAIN(PauseTest)
#include "PauseTest.moc"
