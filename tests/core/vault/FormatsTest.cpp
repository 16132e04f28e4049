#include "core/json/Json.h"
#include "core/vault/Sites.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"
#include "core/vault/Vault.h"
#include "tests/support/Checks.h"

using namespace baton;
using namespace baton::vault;

class FormatsTest : public QObject {
    Q_OBJECT

    /// With single quotes for double ones, to keep the samples readable.
    static StorageState read(QByteArray text) { return importState(text.replace('\'', '"')); }

private slots:
    void everyShapeGivesTheSameCookie() {
        const Cookie expected{
            .name = "sid", .value = "a=b", .domain = ".example.com", .httpOnly = true, .secure = true};
        const QByteArray common = "'name':'sid','value':'a=b','path':'/','httpOnly':true,'secure':true,";
        const QByteArray wide = common + "'domain':'.example.com',";
        const QByteArrayList shapes{
            "{'cookies':[{" + wide + "'expires':-1}],'origins':[]}",
            "{'state':{'cookies':[{" + wide + "'expires':0,'sameSite':''}],'origins':null}}",
            json::compact(
                {{"state", QString("{'cookies':[{" + wide + "'expires':'-1'}]}").replace('\'', '"')}}),
            "[{" + wide + "'expires':1,'session':true,'sameSite':'Default'}]",
            "[{" + common +
                "'domain':'example.com','hostOnly':false,'session':true,'sameSite':'unspecified'}]",
            "\xEF\xBB\xBF\r\n// saved by hand\r\n[\r\n  # the session\r\n{" + wide +
                "'sameSite':null}]\r\n\r\n",
            "#HttpOnly_.example.com\tTRUE\t/\tTRUE\t0\tsid\ta=b",
            "\xEF\xBB\xBF# Netscape\r\n\r\n  \r\n#HttpOnly_example.com\ttrue\t/\tTrue\t\tsid\ta=b\r\n"};
        for (const QByteArray& shape : shapes)
            QVERIFY2(read(shape).cookies == std::vector{expected}, shape);
    }

    void timesSameSiteAndPartitionsComeInManySpellings() {
        const auto cookie = [](const QByteArray& more) {
            return read("[{'name':'a','value':'','domain':'x'," + more + "}]").cookies.at(0);
        };
        QCOMPARE(*cookie("'expirationDate':1800000000.25").expires, 1800000000.25);
        QCOMPARE(*cookie("'expires':' 1800000000.5'").expires, 1800000000.5);
        QCOMPARE(*cookie("'sameSite':'STRICT'").sameSite, SameSite::Strict);
        QCOMPARE(*cookie("'sameSite':'no_restriction'").sameSite, SameSite::None);
        for (const char* key :
             {"'top','_crHasCrossSiteAncestor':false", "{'sourceOrigin':'top','hasCrossSiteAncestor':false}",
              "{'topLevelSite':'top','hasCrossSiteAncestor':false}"}) {
            const Cookie chip = cookie(QByteArray("'partitionKey':") + key);
            QVERIFY(chip.partitionKey == "top" && !chip.crossSiteAncestor);
        }
        for (const char* line : {"x\tFALSE\t/\tFALSE\t17.5\ta\t", "x\tFALSE\t/\tFALSE\t'17.5'\ta"})
            QVERIFY(read(line).cookies.at(0) == cookie("'expires':17.5"));
    }

    void aTimeCanBeInABrowsersOwnUnit() {
        const QList<std::pair<QByteArray, double>> cases{{"1800000000", 1800000000},
                                                         {"1800000000500", 1800000000.5},
                                                         {"13444473600000000", 1800000000},
                                                         {"999999999999", 253402300799},
                                                         {"9223372036854775807", 253402300799}};
        for (const auto& [given, seconds] : cases) {
            QCOMPARE(*read("x\tFALSE\t/\tFALSE\t" + given + "\ta\tb").cookies.at(0).expires, seconds);
            QCOMPARE(
                *read("[{'name':'a','value':'','domain':'x','expires':" + given + "}]").cookies.at(0).expires,
                seconds);
        }
    }

    void aPortIsNoPartOfADomain() {
        const QList<std::tuple<QByteArray, QString, int>> cases{{"x.test:8443", "x.test", 8443},
                                                                {"[::1]:81", "[::1]", 81},
                                                                {"::1", "::1", 0},
                                                                {"[::1]", "[::1]", 0}};
        for (const auto& [given, domain, port] : cases) {
            const Cookie cookie = read(given + "\tFALSE\t/\tFALSE\t0\ta\tb").cookies.at(0);
            QCOMPARE(cookie.domain, domain);
            QCOMPARE(cookie.extra[u"sourcePort"].toInt(), port);
        }
    }

    void anHttpOnlyCookieHasTwoLinesAndComesBackOnce() {
        const Cookie plain{.name = "a", .domain = "x"};
        const Cookie marked{.name = "a", .domain = "x", .httpOnly = true};
        const StorageState state{.cookies = {marked, plain, marked, marked}};
        QVERIFY(importState(exportState(state, Format::Netscape)) == state);
    }

    void containersAreConvertedWithTheirReferences() {
        const auto stateWith = [](const QByteArray& value) {
            return QByteArray("{'cookies':[],'origins':[{'origin':'o','localStorage':[],'indexedDB':[{'"
                              "stores':[{'records':"
                              "[{'valueEncoded':" +
                              value + "}]}]}]}]}\n")
                .replace('\'', '"');
        };
        // A map's pairs have ids here, and no positions there.
        const QByteArray objects =
            "{'id':1,'o':[{'k':'m','v':{'m':[{'a':[1,{'s':[],'id':4}],'id':3}],'id':2}},"
            "{'k':'again','v':{'ref':4}},{'k':'key','v':{'ck':{'algorithm':{'o':[],'id':1}}}}]}";
        const QByteArray lists = "['o','m',['m',1,['s']],'again',{'ref':3},'key',{'ck':{'algorithm':['o']}}]";
        const StorageState state = importState(stateWith(objects));
        QCOMPARE(exportState(state), stateWith(lists));
        QVERIFY(importState(exportState(state, Format::Playwright165)) == state);
        for (const char* odd : {"{'o':[1],'id':1}", "{'a':[{'ref':7}],'id':1}", "{'a':[[1]],'id':1}",
                                "['o','half']", "['z']", "[]"})
            for (const Format format : {Format::Playwright, Format::Playwright165})
                QCOMPARE(exportState(importState(stateWith(odd)), format), stateWith(odd));
    }

    void aPasskeyBelongsToItsSite() {
        const StorageState state =
            read("{'cookies':[],'credentials':[{'rpId':'id.a.com'},{'rpId':'b.com'}]}");
        QCOMPARE(sitesOf(state), (QStringList{"a.com", "b.com"}));
        const std::vector<Skipped> left = notRestorable(withOnlySites(state, {"a.com"}));
        QCOMPARE(left.size(), 1U);
        QCOMPARE(left[0].what, "a passkey of id.a.com");
        QVERIFY(!holdsNothing(state) && holdsNothing(withOnlySites(state, {})));
    }

    void unusedFieldsSurviveBothJsonFormats() {
        const StorageState state =
            read("{'credentials':[1],'cookies':[{'name':'a','value':'b','domain':'x','storeId':'0'}],"
                 "'origins':[{'origin':'o','opfs':[2],'localStorage':{'k':'v'},"
                 "'sessionStorage':[{'name':'s','value':'t'}],'indexedDB':[{'name':'d'}]}]}");
        QVERIFY(state.extra.contains("credentials") && state.cookies[0].extra.contains("storeId") &&
                state.origins[0].extra.contains("opfs"));
        QVERIFY(importState(exportState(state, Format::Playwright)) == state);
        QVERIFY(importState(exportState(state, Format::W3Pilot)) == state);
        QVERIFY(exportState(state, Format::W3Pilot).contains(R"("sessionStorage":{"s":"t"})"));
    }

    void filesAndPartitionsSurviveAnExport() {
        const StorageState state =
            read("{'origins':[{'origin':'o','opfs':[{'path':'a'}]}],"
                 "'partitionedOrigins':[{'origin':'o','topOrigin':'t','localStorage':{'k':'v'}}]}");
        QCOMPARE(state.origins.at(0).opfs, QByteArrayList{R"({"path":"a"})"});
        QCOMPARE(state.origins.at(1).topOrigin, "t");
        QVERIFY(importStored(exportState(state)) == state);
    }

    void spacesAndTabsAtTheEndOfALineAreNoPartOfItsCookie() {
        for (const QByteArray line : {"x\tFALSE\t/\tFALSE\t0\ta\tb c", "x\tFALSE\t/\tFALSE\t0\ta"})
            for (const char* end : {" ", "\t", " \t \r\n", "\t\t\n"})
                QVERIFY2(read(line + end) == read(line), line + end);
        QCOMPARE(read("x\tFALSE\t/\tFALSE\t0\ta\tb c ").cookies.at(0).value, "b c");
        QVERIFY(read("x\tFALSE\t /p \tFALSE\t0\t a \t b") == read("x\tFALSE\t/p\tFALSE\t0\ta\tb"));
    }

    void everyCharacterSurvivesInAnItem() {
        QString all = "\U0001F600";
        for (int unit = 0xFFFF; unit >= 0; --unit)
            all += QChar(unit);
        const QString marked = QChar(QChar::ByteOrderMark) + all;
        const StorageState state{.origins = {{.origin = "o", .localStorage = {{all, marked}}}}};
        QVERIFY(importState(exportState(state)) == state);
        QVERIFY(importState(json::parse(exportState(state), "It")) == state);
        QCOMPARE(read("{'origins':[{'origin':'o','localStorage':{'k':'\xEF\xBB\xBFv'}}]}")
                     .origins.at(0)
                     .localStorage.at(0)
                     .second,
                 QChar(QChar::ByteOrderMark) + QString("v"));
    }

    void aDatabaseIsKeptAsStrictJsonWithItsOrderAndDigits() {
        const auto databaseOf = [](const QByteArray& text) {
            return read("{'origins':[{'origin':'o','indexedDB':[" + text + "]}]}")
                .origins.at(0)
                .indexedDb.at(0);
        };
        QCOMPARE(databaseOf("{ 'z' : [ 1.50e3, null ],\n'a': 'raw\ttab ]\\\\' }"),
                 QByteArray("{'z':[1.50e3,null],'a':'raw\\ttab ]\\\\'}").replace('\'', '"'));
        for (const char* bad :
             {"{'a':[1,]}", "{'a':01}", "{'a':1.}", "{'a':tru}", "{'a' 1}", "{a:1}", "{'a':1,}", "{'a':[1}",
              "{'a':'\\u12'}", "{'a':'b}", "{'a':1e999}", "{'a':[1 2]}"})
            VERIFY_CONTAINS(test::errorOf([&] { databaseOf(bad); }), "not valid JSON");
    }

    void theLimitOnValuesSparesCookiesAndWhatIsStored() {
        const Cookie cookie{
            .name = "a",
            .domain = "x",
            .sameSite = SameSite::Lax,
            .extra = {{"priority", "Medium"}, {"sourcePort", 443}, {"sourceScheme", "Secure"}}};
        QCOMPARE(importState(exportState({.cookies = std::vector(100000, cookie)})).cookies.size(), 100000U);
        const QByteArray stored = "{\"cookies\":[],\"more\":[" + QByteArray("0,").repeated(1000000) + "0]}";
        VERIFY_CONTAINS(test::errorOf([&] { importState(stored); }), "at most 1000000 JSON values");
        QCOMPARE(importStored(stored).extra[u"more"].toArray().size(), 1000001);
    }

    void anErrorNamesTheLineOrFieldAndNoValue() {
        const QList<std::pair<QByteArray, QString>> cases{
            {"// note\n{\n'cookies': [secret]}", "line 3"},
            {"[{'name':'a','value':'secret','domain':'x'},{'name':'a','value':'secret'}]",
             "cookies[1].domain"},
            {"[{'name':'a','value':'b','domain':'x','expires':'secret'}]", "cookies[0].expires"},
            {"[{'name':'a','value':'b','domain':'x','sameSite':'secret'}]", "cookies[0].sameSite"},
            {"{'origins':[{'origin':'o','localStorage':'secret'}]}", "origins[0].localStorage"},
            {"{'sid':'secret'}", "no storage state"},
            {"# c\nx TRUE / TRUE 0 sid secret", "line 2"},
            {"x\tsecret\t/\tTRUE\t0\ta\tb", "field 2"},
            {"\xFF\xFE[", "UTF-8"},
            {"\r\n", "empty"}};
        for (const auto& each : cases) {
            const QString message = test::errorOf([&] { read(each.first); });
            VERIFY_CONTAINS(message, each.second);
            QVERIFY(!message.contains("secret"));
        }
    }

    void aNameIsTheSameHoweverItWasTyped() {
        QCOMPARE(checkedName(" cafe\u0301@prod ", "name"), "caf\u00e9@prod");
        for (const char* bad : {"", "@prod", "crm@", "a\nb", ".."})
            VERIFY_CONTAINS(test::errorOf([&] { checkedName(bad, "name"); }), "NAME@ENVIRONMENT");
    }
};

QTEST_APPLESS_MAIN(FormatsTest)
#include "FormatsTest.moc"
