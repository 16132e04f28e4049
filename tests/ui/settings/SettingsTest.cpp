#include "tests/support/WindowScene.h"
#include "ui/keys/Keymap.h"
#include "ui/locale/Dates.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/shell/WindowLayout.h"

using namespace baton;
using namespace baton::ui;

class SettingsTest : public WindowScene {
    Q_OBJECT

    void rebind(const QString& action, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        click(action);
        QTest::keyClick(shown(action), key, modifiers);
    }

private slots:
    void initTestCase() { startScene(); }
    void init() { openWindow(); }
    void cleanup() {
        Keymap::instance().bind(Keymap::defaults());
        closeWindow();
    }

    void theDialogSavesOnlyWhatChangedAndRefusesAClash() {
        writePrivateFile(home_.settingsFile(),
                         R"({"max_browsers": 3, "history_days": 0.5, "keys": {"reload": "F5"}})");
        new SettingsDialog(window_.get(), home_, link_);
        QTRY_VERIFY(shown("saveSettings")->isEnabled());
        shown<QComboBox>("theme")->setCurrentText("Dark");
        shown<QTabWidget>("settingsTabs")->setCurrentIndex(1);
        rebind("cancel", Qt::Key_F1);
        click("saveSettings");
        VERIFY_CONTAINS(text("news"), "F1 is given to both “Cancel the takeover");
        rebind("help", Qt::Key_Escape);
        click("saveSettings");
        QTRY_VERIFY(!shown("settingsDialog"));
        QCOMPARE(json::compact(json::parseObject(readFile(home_.settingsFile()), "It")),
                 "{\"history_days\":0.5,\"keys\":{\"cancel\":\"F1\",\"help\":\"Esc\",\"reload\":\"F5\"},"
                 "\"max_browsers\":3,\"theme\":\"dark\"}");
    }

    void keysAreReadAsPeopleWriteThem() {
        for (const char* text : {"Alt+Return", "alt+enter", " Alt + Enter "})
            QCOMPARE(Keymap::read({{"return", text}})[Shortcut::Return], Qt::ALT | Qt::Key_Enter);
        const QList<std::array<QString, 3>> mistakes{
            {"retrun", "F2", "“retrun” is no action"},     {"return", "Strg+J", "is not one key"},
            {"return", "Ctrl+J,Ctrl+K", "is not one key"}, {"return", "Shift+J", "The page needs Shift+J"},
            {"return", "Ctrl+V", "The page needs Ctrl+V"}, {"return", "Ctrl+N", "Ctrl+N is given to both"}};
        for (const auto& each : mistakes)
            VERIFY_CONTAINS(test::errorOf([&] { Keymap::read({{each[0], each[1]}}); }), each[2]);
    }

    void settingsThatUseCtrlShiftEnterKeepIt() {
        const QMap<QString, QString> setting{{"return", "Ctrl+Shift+Enter"}};
        Keymap::instance().bind(Keymap::read(setting));
        QCOMPARE(Keymap::instance().shortcutOf(Qt::CTRL | Qt::SHIFT | Qt::Key_Return), Shortcut::Return);
        QCOMPARE(Keymap::instance().shortcutOf(Qt::Key_unknown), Shortcut::None);
        QCOMPARE(keyName(Shortcut::CtrlEnterToPage), "No key");
        QCOMPARE(Keymap::write(Keymap::instance().bindings()), setting);
        QCOMPARE(Keymap::read({{"ctrl_enter_to_page", "F9"}})[Shortcut::CtrlEnterToPage],
                 QKeyCombination(Qt::Key_F9));
    }

    void aReboundKeyActsAndIsNamedAndTheOldOneGoesToThePage() {
        const QString route = ask(0, {{"reason", "Sign in"}});
        Keymap::instance().bind(Keymap::read({{"take_next", "F2"}, {"return", "F4"}}));
        QCOMPARE(window_->operatorState().model().index(0).data(), "Waiting · F2 takes the next");
        press(Qt::Key_F2);
        QTRY_COMPARE(text("headline"), "You are in control");
        QCOMPARE(shown("return")->accessibleDescription(), "F4");

        QStringList sent;
        const QObject listening;
        connect(shown<LiveView>("liveView"), &LiveView::input, &listening,
                [&sent](const protocol::Input& input) {
                    if (const auto* key = std::get_if<protocol::Key>(&input); key && key->down)
                        sent << key->key;
                });
        press(Qt::Key_Return, Qt::ControlModifier);
        // The window's own shortcuts yield to the page too.
        press(Qt::Key_2, Qt::AltModifier);
        press(Qt::Key_T, Qt::AltModifier);
        QCOMPARE(sent.join(' '), "Control Enter Alt 2 Alt t");
        press(Qt::Key_F4);
        QCOMPARE(call("GET", route + "?wait=20").value(u"status"), "completed");
    }

    void escClosesAPagesDialogWhateverItIsBoundTo() {
        const QString route = ask(0, {{"reason", "Sign in"}});
        Keymap::instance().bind(Keymap::read({{"cancel", "F3"}, {"return", "Esc"}}));
        press(Qt::Key_N, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(mirror_.held() && hasPicture(), patienceMs);
        emit link_.prompted(
            {.view = link_.currentView(), .number = 1, .kind = protocol::PromptKind::Confirm});
        press(Qt::Key_F3);
        QVERIFY(window_->operatorState().isConfirmingCancel());
        window_->operatorState().carryOn();
        press(Qt::Key_Escape);
        QVERIFY(!shown("promptPanel"));
        QCOMPARE(call("GET", route).value(u"status"), "active");
        press(Qt::Key_Escape);
        QCOMPARE(call("GET", route + "?wait=20").value(u"status"), "completed");
    }

    void theLayoutComesBack() {
        ask(0, {{"reason", "Sign in"}});
        window_->resize(1200, 700);
        QTRY_COMPARE(shown("queuePage")->width(), 1200);
        shown<QSplitter>("queuePage")->setSizes({230, 768, 200});
        click("actualSize");
        saveLayout(*window_, home_.layoutFile());

        window_ = std::make_unique<MainWindow>(mirror_);
        restoreLayout(*window_, home_.layoutFile());
        window_->show();
        window_->operatorState().setFilter({});
        QTRY_COMPARE(shown<QSplitter>("queuePage")->sizes(), (QList{230, 768, 200}));
        QCOMPARE(window_->size(), QSize(1200, 700));
        QCOMPARE(shown<LiveView>("liveView")->zoom(), Zoom::ActualSize);

        writePrivateFile(home_.layoutFile(), "geometry=\x01\x02\n[queuePage\npanels=@ByteArray(");
        restoreLayout(*window_, home_.layoutFile());
        QCOMPARE(window_->size(), QSize(1200, 700));
    }

    void longWorkShowsProgress() {
        std::optional<ProgressEntry> work(std::in_place, "Sending…");
        QVERIFY(!shown("progress"));
        work->setShare(0.25);
        QTRY_COMPARE(text("progressText"), "Sending…");
        QCOMPARE(shown<QProgressBar>("progress")->text(), "25%");
        work.reset();
        QVERIFY(!shown("progress"));
    }

    void germanHasItsPluralsDatesAndTheBrokersErrors() {
        QCOMPARE(LoginTable::tr("%Ln cookies", nullptr, 1), "1 cookie");
        {
            const Translation german(Language::German);
            QCOMPARE(LoginTable::tr("%Ln databases", nullptr, 1), "1 Datenbank");
            QCOMPARE(LoginTable::tr("%Ln databases", nullptr, 1200), "1.200 Datenbanken");
            QCOMPARE(describeMoment(QDateTime({2020, 3, 7}, {9, 5})), "7. März 2020");
            QCOMPARE(keyName(Shortcut::TakeNext), "Strg+N");
            link_.send(protocol::Take{{"unknown"}});
            QTRY_COMPARE(text("noticeText"), "Diese Übernahme gibt es nicht.");
        }
        const Translation english(Language::English);
    }

    void messagesAreTranslatedBySentenceAndNamesStayAsTheyAre() {
        const auto german = [](const Message& message) { return message.in(Language::German); };
        const Message exists = Message(R"(A login named "%1" exists.)").arg("Done %2");
        QCOMPARE(
            german(exists + "Unheard of." + "Choose another name."),
            "Eine Anmeldung namens „Done %2“ gibt es schon. Unheard of. Wählen Sie einen anderen Namen.");
        const Message noToken = Message(R"(There is no token named "%1".)").arg("Done");
        QCOMPARE(german(noToken), "Es gibt kein Token namens „Done“.");
        const Error invalid = Error::invalid("theme", Message("must be one of: %1").arg("system, light"));
        QCOMPARE(german(invalid.in("/a/settings.json").text()),
                 "/a/settings.json: „theme“ muss eines davon sein: system, light.");
        QCOMPARE(german(Message("The keychain cannot be used: %1.").arg(Message("its entry is not a key"))),
                 "Der Schlüsselbund kann nicht verwendet werden: sein Eintrag ist kein Schlüssel.");
        QCOMPARE(firstSpoken({"fr-CH", " de-AT;q=0.9", "en;q=0.8"}), Language::German);
        QCOMPARE(firstSpoken({"system", "*"}), Language::English);
    }
};

QTEST_MAIN(SettingsTest)
#include "SettingsTest.moc"
