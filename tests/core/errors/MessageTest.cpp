#include "core/errors/Message.h"

#include "core/errors/Error.h"

#include <QJsonDocument>
#include <QTest>

using namespace baton;

class MessageTest : public QObject {
    Q_OBJECT

private slots:
    void fillsPlacesInOnePass() {
        QCOMPARE(Message("%2 and %1").arg("%2", 100000000).english(), "100000000 and %2");
        QCOMPARE(Message("%1, %2").arg("%2").arg(1.5).english(), "%2, 1.5");
        QCOMPARE(Message("[%1] 5% %2 %").arg(QString()).english(), "[] 5% %2 %");
        QCOMPARE(Message::verbatim("%1").arg("x").english(), "%1");
    }

    void joinsWithOneSpace() {
        QCOMPARE((Message() + "One." + Message("") + Message::verbatim({}) + "Two.").english(), "One. Two.");
        QVERIFY((Message() + Message::verbatim({})).isEmpty());
    }

    void translatesIdsAndLeavesTextAlone() {
        const char* id = "Upgrade Baton.";
        const QString german = translationOf(id, Language::German);
        QVERIFY(german != id);
        QCOMPARE(Message("%1 %2").arg(Message(id), id).in(Language::German), german + ' ' + id);
        QCOMPARE(Message::verbatim(id).in(Language::German), id);
        QCOMPARE(Message("No catalogue has %1.").arg(1).in(Language::German), "No catalogue has 1.");
    }

    void survivesJson() {
        const Message message =
            Message("%1: %2%3").arg("a file", Message("has %1").arg(3), QString()) + Message::verbatim("%1");
        QCOMPARE(Message::fromJson(message.toJson()), message);
    }

    void fallsBackToEnglishForMalformedJson() {
        for (const char* json : {"[]", "[1]", "[{}]", R"([{"id": 1}])", R"([{"id": "a", "args": 1}])",
                                 R"([{"id": "a", "args": [{}]}])"})
            QCOMPARE(Message::fromJson(QJsonDocument::fromJson(json).array(), "English").english(),
                     "English");
        QCOMPARE(Message::fromJson(QJsonValue(), "English").english(), "English");
    }

    void refusesJsonThatIsTooDeepOrWouldGrowTooLarge() {
        const auto nested = [](const QString& id, int depth) {
            QJsonValue parts = "x";
            for (int level = 0; level < depth; ++level)
                parts = QJsonArray{QJsonObject{{"id", id}, {"args", QJsonArray{QString(), parts}}}};
            return Message::fromJson(parts, "English").english();
        };
        QCOMPARE(nested("(%2)", 3), "(((x)))");
        QCOMPARE(nested("(%2)", 100), "English");
        QCOMPARE(nested(QString("%2").repeated(100), 6), "English");

        QJsonArray many;
        while (many.size() < 10000)
            many.append(QJsonObject{{"id", "a"}});
        QCOMPARE(Message::fromJson(many, "English").english(), "English");
    }

    void anErrorNamesItsFieldAndPlace() {
        const Error error = Error::invalid("%2", "must be a string").in("settings.json");
        QCOMPARE(error.message(), R"(settings.json: "%2" must be a string.)");
        QCOMPARE(error.details()[u"field"], "%2");
        QVERIFY(!error.text().in(Language::German).contains("must"));
    }

    void anErrorSurvivesJson() {
        const Error error(ErrorCode::Conflict, "Cause.", "Remedy.", {{"line", 3}});
        QJsonObject json = error.toJson();
        QCOMPARE(Error::fromJson(json).toJson(), json);
        json.remove("parts");
        QCOMPARE(Error::fromJson(json).message(), "Cause. Remedy.");
    }
};

QTEST_GUILESS_MAIN(MessageTest)
#include "MessageTest.moc"
