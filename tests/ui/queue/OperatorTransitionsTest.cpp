#include "ui/queue/OperatorTransitions.h"

#include <QTest>

using namespace baton::ui;
using enum OperatorEvent;

namespace {

template <class State>
State afterAll(State state, std::initializer_list<OperatorEvent> events) {
    for (const OperatorEvent event : events)
        state = after(state, event);
    return state;
}

template <class State>
bool isUnambiguous(State tag) {
    return std::ranges::all_of(transitionsOf(tag), [](const Transition<State>& row) {
        return row.to != row.from && after(row.from, row.event) == row.to;
    });
}

} // namespace

class OperatorTransitionsTest : public QObject {
    Q_OBJECT

private slots:
    void noRowContradictsAnother() {
        QVERIFY(isUnambiguous(KeyInput()));
        QVERIFY(isUnambiguous(Ending()));
        QVERIFY(isUnambiguous(CancelQuestion()));
    }

    void onlyADeliberateActBringsTheKeysBack() {
        for (const KeyInput state : {KeyInput::Ignored, KeyInput::TextLost}) {
            for (const OperatorEvent event : {Clicked, NextWanted, Took})
                QCOMPARE(after(state, event), KeyInput::Accepted);
            QCOMPARE(
                afterAll(state, {Released, SelectedAnother, TypingInterrupted, PutBackSent, CodeSent,
                                 CodeAnswered, ReturnSent, ReturnAnswered, CancelWanted, CancelAnswered}),
                state);
        }
    }

    void textIsLostOnlyWhileKeysAreIgnored() {
        QCOMPARE(after(KeyInput::Accepted, TextDropped), KeyInput::Accepted);
        QCOMPARE(afterAll(KeyInput::Accepted, {TypingInterrupted, TextDropped}), KeyInput::TextLost);
        QCOMPARE(afterAll(KeyInput::TextLost, {Clicked, TypingInterrupted}), KeyInput::Ignored);
    }

    void aReturnLastsUntilTheBrokerAnswers() {
        for (const Ending state : {Ending::None, Ending::PuttingBack, Ending::SubmittingCode}) {
            const Ending waiting =
                afterAll(state, {ReturnSent, Released, Took, PutBackSent, CodeSent, CodeAnswered});
            QCOMPARE(waiting, Ending::Returning);
            QCOMPARE(after(waiting, ReturnAnswered), Ending::None);
        }
    }

    void theNextRequestIsQueuedOnlyBehindAReturn() {
        QCOMPARE(afterAll(Ending::None, {NextWanted, ReturnSent}), Ending::Returning);
        QCOMPARE(afterAll(Ending::Returning, {NextWanted, NextWanted}), Ending::ReturningThenNext);
        QVERIFY(isReturning(Ending::ReturningThenNext));
        QCOMPARE(after(Ending::ReturningThenNext, ReturnAnswered), Ending::None);
    }

    void puttingBackIsForgottenAtTheNextTakeAndACodeAtItsAnswer() {
        QCOMPARE(afterAll(Ending::None, {PutBackSent, Released}), Ending::PuttingBack);
        QCOMPARE(after(Ending::PuttingBack, Took), Ending::None);
        QCOMPARE(afterAll(Ending::None, {CodeSent, Released, Took}), Ending::SubmittingCode);
        QCOMPARE(after(Ending::SubmittingCode, CodeAnswered), Ending::None);
    }

    void theCancelQuestionNeverPassesToAnotherRequest() {
        QCOMPARE(after(CancelQuestion::Hidden, CancelWanted), CancelQuestion::Shown);
        for (const OperatorEvent event : {CancelAnswered, SelectedAnother, Released})
            QCOMPARE(after(CancelQuestion::Shown, event), CancelQuestion::Hidden);
    }
};

QTEST_APPLESS_MAIN(OperatorTransitionsTest)
#include "OperatorTransitionsTest.moc"
