#include "core/async/Workers.h"
#include "core/net/Domains.h"
#include "core/net/Urls.h"
#include "core/platform/Files.h"
#include "core/platform/Log.h"
#include "core/platform/Process.h"
#include "core/settings/Settings.h"
#include "tests/support/Checks.h"

#include <QDir>
#include <QTemporaryDir>

#include <sys/wait.h>
#include <unistd.h>

using namespace baton;

class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void aProcessHasEndedEvenIfNobodyCollectsIt() {
        const pid_t child = ::fork();
        if (child == 0)
            ::_exit(0);
        siginfo_t end{};
        QCOMPARE(::waitid(P_PID, child, &end, WEXITED | WNOWAIT), 0);
        QVERIFY(!process::isRunning(child));
        QCOMPARE(::waitid(P_PID, child, &end, WEXITED), 0);
        QVERIFY(!process::isRunning(child));
        QVERIFY(process::isRunning(::getpid()));
    }

    void settingsHaveDefaults() {
        const Settings settings = Settings::parse("");
        QCOMPARE(settings.listen.toString(), "127.0.0.1:7420");
        QCOMPARE(settings.idleTimeout, 600s);
        QCOMPARE(settings.consoleGrace, 15s);
        QVERIFY(!settings.allowFileUrls);
    }

    void settingsSavedOnWindowsReadTheSame() {
        const Settings settings =
            Settings::parse("\xEF\xBB\xBF\r\n{\r\n\t\"version\": 1, \"theme\": \"dark\",\r\n"
                            "\t\"listen\": \"[::1]:0\", \"chromium\": null\r\n}\r\n\r\n");
        QCOMPARE(settings.theme, ThemeChoice::Dark);
        QCOMPARE(settings.listen.toString(), "[::1]:0");
    }

    void aBadSettingIsNamed() {
        const QList<std::pair<QByteArray, QString>> cases{
            {"{\n\"theme\": \"dark\",\n}", "line 3"},
            {R"({"theme": "black"})", R"("theme" must be one of: system, light, dark)"},
            {R"({"max_browsers": "3"})", R"("max_browsers" must be a whole number)"},
            {R"({"listen": "example.com:7420"})", R"("listen" must have an IP address)"},
            {R"({"tls_key": "key.pem"})", R"("tls_certificate" is required)"},
            {"{\"public_url\": \"https://example.com/baton\"}", "must be a URL with no path"},
            {R"({"attach_hosts": ["example.com/cdp"]})", R"("attach_hosts" must hold hosts)"},
            {R"({"version": 2, "new_thing": 1})", "newer Baton"}};
        for (const auto& each : cases)
            VERIFY_CONTAINS(test::errorOf([&] { Settings::parse(each.first); }), each.second);
    }

    void everySettingIsInTheManual() {
        const QString manual = readFile("docs/reference/settings.md");
        for (const QString& name : Settings::names())
            QVERIFY2(manual.contains("| `" + name + '`'), qPrintable(name));
    }

    void urlsLoseTheirSecrets() {
        QCOMPARE(withoutSecrets("https://me:p@ss@id.example:8443/a@b/c?code=1#token"),
                 "https://id.example:8443/a@b/c");
        QCOMPARE(withoutSecrets("https://id.example/%zz#a?b"), "https://id.example/%zz");
        QCOMPARE(withoutSecrets("data:text/html,<input value=secret>"), "data:");
        QCOMPARE(siteOf("https://bank.example@evil.example/?next=https://bank.example"), "evil.example");
        QCOMPARE(siteOf("about:blank"), "");
    }

    void patternsSeeTheQueryOnlyIfTheyHaveOne() {
        const QString url = "https://app.example/login?next=/dashboard";
        for (const char* pattern :
             {"/login", "*/login", "https://*.example/*", "?next=/dash", "*?next=*", "/log*", "/login?next"})
            QVERIFY2(urlMatches(url, pattern), pattern);
        for (const char* pattern : {"/dashboard", "*/dashboard", "/app", "/dashboard?", "*login*login",
                                    "https://app.example/login*n"})
            QVERIFY2(!urlMatches(url, pattern), pattern);
    }

    void aPatternWithOneSlashNeverSeesTheHost() {
        QVERIFY(!urlMatches("http://dashboard.example/login", "/dashboard"));
        QVERIFY(!urlMatches("https://accounts.example/signin", "/account"));
        QVERIFY(!urlMatches("https://a.example/in?next=/home?tab=1", "/home?tab"));
        QVERIFY(urlMatches("https://a.example/en/account", "/account"));
        QVERIFY(urlMatches("https://a.example/#/home", "/#/home"));
        QVERIFY(urlMatches("http://dashboard.example/login", "//dashboard"));
    }

    void aLoginsSiteIsARegistrableDomainOrABareHost() {
        for (const auto& [given, site] :
             QList<std::pair<QString, QString>>{{"https://www.Example.co.uk:8443/a", "example.co.uk"},
                                                {".mail.example.com", "example.com"},
                                                {"ada.github.io", "ada.github.io"},
                                                {"www.bücher.de.", "xn--bcher-kva.de"},
                                                {"localhost:3000", "localhost"},
                                                {"http://10.1.2.3:81", "10.1.2.3"},
                                                {"[::1]", "[::1]"},
                                                {"file:///etc/hosts", ""},
                                                {"about:blank", ""}})
            QCOMPARE(loginSiteOf(given), site);
    }

    void workersSettleTheirWorkAsTheyGo() {
        std::optional<Workers> workers(std::in_place);
        const Deferred<int> work = workers->run([] { return 7; });
        QVERIFY(!work.isSettled());
        workers.reset();
        QVERIFY(work.isSettled());
        QCOMPARE(work.result(), 7);

        workers.emplace().close();
        VERIFY_CONTAINS(test::errorOf([&] { workers->run([] { return 7; }).result(); }), "stopping");
    }

    void theLogKeepsEachEntryOnOneLineAndRotates() {
        const QTemporaryDir folder;
        log::open(folder.filePath("test.log"), "info");
        log::debug("hidden");
        log::info("first\nforged {} entry");
        const QByteArray text = readFile(folder.filePath("test.log"));
        QCOMPARE(text.count('\n'), 1);
        QVERIFY(text.endsWith(" info first forged {} entry\n"));
        for (int i = 0; i < 30; ++i)
            log::info(QString(1'000'000, 'x'));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 4);
    }
};

QTEST_GUILESS_MAIN(PlatformTest)
#include "PlatformTest.moc"
