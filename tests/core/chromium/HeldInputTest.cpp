#include "core/chromium/tab/HeldInput.h"

#include <QTest>

using namespace baton;
using protocol::Button;

class HeldInputTest : public QObject {
    Q_OBJECT

private slots:
    void aReleaseMatchesItsPressThoughShiftCameUpFirst() {
        chromium::HeldInput held;
        held.press({.key = "!", .code = "Digit1", .text = "!", .modifiers = protocol::Shift});
        const auto release = held.release({.down = false, .key = "1", .code = "Digit1"});
        QCOMPARE(std::tuple(release->down, release->key, release->text, release->modifiers),
                 std::tuple(false, "!", "", 0));
        QVERIFY(!held.release({.down = false, .key = "1", .code = "Digit1"}));
    }

    void aRepeatingKeyIsReleasedOnceAndBeforeItsModifier() {
        chromium::HeldInput held;
        for (const char* code : {"ControlLeft", "KeyZ", "KeyZ"})
            held.press({.code = code});
        const auto releases = held.releaseKeys();
        QCOMPARE(releases.size(), 2U);
        QCOMPARE(releases[0].code, "KeyZ");
        QVERIFY(held.releaseKeys().empty());
    }

    void buttonsHaveTheBitsOfTheDom() {
        chromium::HeldInput held;
        for (const Button button : {Button::Middle, Button::Left, Button::Forward})
            held.press(button);
        QCOMPARE(held.buttonMask(), 4 | 1 | 16);
        QVERIFY(held.release(Button::Middle) && !held.release(Button::Right));
        QCOMPARE(held.firstButton(), Button::Left);
    }
};

QTEST_APPLESS_MAIN(HeldInputTest)
#include "HeldInputTest.moc"
