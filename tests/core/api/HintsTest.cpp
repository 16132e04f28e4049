#include "core/api/console/HintPacer.h"
#include "core/protocol/Wire.h"

#include <QTest>

using namespace baton;
using namespace baton::protocol;

class HintsTest : public QObject {
    Q_OBJECT

private slots:
    void aHintHasOnlyWhatItSays() {
        QCOMPARE(encode(Hint{.view = 1, .caret = Box{10.123456, 20, 1, 15}}),
                 R"({"caret":{"height":15,"width":1,"x":10.1,"y":20},"type":"hint","view":1})");
        QCOMPARE(encode(Hint{.view = 1, .tooltip = QString()}), R"({"tooltip":"","type":"hint","view":1})");
    }

    void onlyTheNewestCaretOfALineWaits() {
        QList<double> sent;
        api::HintPacer pacer([&sent](const Hint& hint) { sent << (hint.caret ? hint.caret->x : 0); });
        for (const Box& caret : {Box{1, 10}, Box{2, 10}, Box{3, 30}, Box{4, 30}, Box{5, 30}})
            pacer.pass({.caret = caret});
        pacer.pass({.cursor = "text"});
        QCOMPARE(sent, QList<double>({1, 3, 0}));
        QTRY_COMPARE_WITH_TIMEOUT(sent, QList<double>({1, 3, 0, 5}), 30000);
    }
};

QTEST_GUILESS_MAIN(HintsTest)
#include "HintsTest.moc"
