#include "core/base/Json.h"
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
