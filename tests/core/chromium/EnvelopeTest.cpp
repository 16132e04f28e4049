#include "core/chromium/cdp/Envelope.h"

#include "core/json/Json.h"
#include "tests/support/Checks.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

using namespace baton;
using cdp::Envelope;

namespace {

QJsonValue randomValue(std::mt19937& random, int depth) {
    static const QStringList pieces{"\"", "\\", "{",  "}",         "[", "]", ",",
                                    ":",  "/*", "id", "sessionId", "é", "\n"};
    const auto text = [&] {
        QString joined;
        for (auto left = random() % 5; left > 0; --left)
            joined += pieces[random() % pieces.size()];
        return joined;
    };
    QJsonObject object;
    QJsonArray array;
    const auto kind = random() % (depth > 0 ? 4 : 2);
    for (auto left = kind < 2 ? 0 : random() % 4; left > 0; --left) {
        object.insert(text(), randomValue(random, depth - 1));
        array.append(randomValue(random, depth - 1));
    }
    return QJsonArray{text(), static_cast<int>(random() % 100), object, array}.at(kind);
}

} // namespace

class EnvelopeTest : public QObject {
    Q_OBJECT

private slots:
    void slicingAgreesWithAParser() {
        std::mt19937 random(4);
        for (int round = 0; round < 2000; ++round) {
            QJsonObject message = json::object("id", round, "method", "A.b", "sessionId", "S", "params",
                                               json::object("value", randomValue(random, 4)));
            const QJsonObject known = message;
            message.insert("other", randomValue(random, 2));
            const QByteArray text =
                QJsonDocument(message).toJson(round % 2 ? QJsonDocument::Compact : QJsonDocument::Indented);
            const auto envelope = Envelope::slice(text);
            QVERIFY2(envelope, text);
            QCOMPARE(QJsonDocument::fromJson(envelope->toText()).object(), known);
            QVERIFY(!Envelope::slice(text.left(random() % text.lastIndexOf('}'))));
        }
    }

    void noMemberHidesAnother() {
        for (const QByteArray& text : QByteArrayList{
                 "", "[]", "{", "{\"id\":1}{\"id\":2}", "{\"id\":1]", "{\"params\":{/*}*/},\"id\":1}",
                 "{\"method\":\"Inp\\u0075t.insertText\"}", "{\"sessi\\u006fnId\":\"S\"}", "{\"method\":7}",
                 QByteArray("{\"params\":{\"a\":\"") + '\0' + "\"}}"})
            QVERIFY2(!Envelope::slice(text), text);
        QCOMPARE(Envelope::slice("{\"method\":\"A.a\",\"params\":null,\"method\":\"B.b\"}")->toText(),
                 "{\"method\":\"B.b\"}");
    }
};

QTEST_APPLESS_MAIN(EnvelopeTest)
#include "EnvelopeTest.moc"
