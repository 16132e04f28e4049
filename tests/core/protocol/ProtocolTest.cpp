#include "core/json/Json.h"
#include "core/protocol/Frame.h"
#include "core/protocol/MacKeys.h"
#include "core/protocol/Wire.h"
#include "tests/support/Checks.h"

using namespace baton;
using namespace baton::protocol;

class ProtocolTest : public QObject {
    Q_OBJECT

    const Frame frame_{7, {640, 480}, {320, 240}, {{{0, 0, 640, 32}, "top"}, {{608, 448, 32, 32}, "corner"}}};

private slots:
    void aFrameIsAListOfRectangles() { QCOMPARE(decodeFrame(encodeFrame(frame_)), frame_); }

    void aCutOrOverhangingFrameIsRefused() {
        const QByteArray whole = encodeFrame(frame_);
        for (qsizetype size = 0; size < whole.size(); ++size)
            VERIFY_CONTAINS(test::errorOf([&] { decodeFrame(whole.first(size)); }), "damaged");
        Frame overhanging = frame_;
        overhanging.patches[1].area.moveLeft(609);
        VERIFY_CONTAINS(test::errorOf([&] { decodeFrame(encodeFrame(overhanging)); }), "damaged");
    }

    void commandsSurviveTheWire() {
        const Mouse sent{MouseAction::Press, {1.5, 2.25, 800, 600}, Button::Back, 2, Shift};
        const QJsonObject message = json::parseObject(encode(sent, 5).toUtf8(), "It");
        QCOMPARE(message[u"id"].toInt(), 5);
        const auto read = std::get<Mouse>(decodeCommand(message));
        QCOMPARE(std::tuple(read.action, read.at.y, read.at.width, read.button, read.clicks, read.modifiers),
                 std::tuple(MouseAction::Press, 2.25, 800, Button::Back, 2, 8));
    }

    void aMacKeyHasItsEditingCommand() {
        const std::vector<std::tuple<int, QString, QString>> table{
            {Meta, "a", "selectAll"},
            {Meta, "z", "undo"},
            {Meta | Shift, "Z", "redo"},
            {Meta, "ArrowLeft", "moveToBeginningOfLine"},
            {Meta | Shift, "ArrowRight", "moveToEndOfLineAndModifySelection"},
            {Meta, "ArrowUp", "moveToBeginningOfDocument"},
            {Alt, "ArrowLeft", "moveWordLeft"},
            {Alt | Shift, "ArrowRight", "moveWordRightAndModifySelection"},
            {Meta, "Backspace", "deleteToBeginningOfLine"},
            {Alt, "Backspace", "deleteWordBackward"},
            {Alt, "Delete", "deleteWordForward"},
            {Control, "a", "moveToBeginningOfParagraph"},
            {Control, "e", "moveToEndOfParagraph"},
            {Control, "k", "deleteToEndOfParagraph"},
            {Meta, "v", ""},
            {0, "a", ""},
            {Meta | Alt, "ArrowLeft", ""}};
        for (const auto& [modifiers, key, command] : table)
            QCOMPARE(macEditingCommand({.key = key, .modifiers = modifiers}), command);
    }

    void aNewerBrokerMayAddFieldsAndEvents() {
        QVERIFY(!decodeEvent(R"({"type":"fireworks"})"));
        const auto event =
            decodeEvent(R"({"type":"change","number":3,"takeover":{"expires_at":1798227753648,"new":1}})");
        QCOMPARE(epochMs(std::get<Change>(*event).takeover->expiresAt), 1798227753648);
        QVERIFY(!std::get<Change>(*event).session);
    }
};

QTEST_APPLESS_MAIN(ProtocolTest)
#include "ProtocolTest.moc"
