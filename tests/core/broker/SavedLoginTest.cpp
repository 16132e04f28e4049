#include "tests/support/fake/BrokerFixture.h"

#include <QTest>

using namespace baton;
using namespace baton::fake;

namespace {

/// Ann signs in to the shop, which gives her this cookie, and returns control.
Takeover signIn(BrokerFixture& fixture, const Job& job, const QString& login, const QString& sid) {
    const QString id = fixture.askAndTake(job, {.saveState = login});
    job.browser->setCookie(shopHost, "sid", sid);
    job.tab().visit(shop + "/account");
    awaited(fixture.takeovers().completeByPerson(ann, id, {}, true));
    return fixture.ended(id);
}

} // namespace

/// How logins get from fake browsers into the vault, and back.
class SavedLoginTest : public QObject {
    Q_OBJECT

private slots:
    void returningControlSavesTheSitesOfTheSignInAndNoOthers() {
        BrokerFixture fixture;
        const Job job = fixture.start();
        job.browser->setCookie("mail.example.org", "sid", "unrelated");
        QCOMPARE(signIn(fixture, job, "shop", "first").saveError.english(), "");

        const vault::Saved saved = awaited(fixture.broker().logins().read("shop"));
        QCOMPARE(saved.sites, QStringList{"example.com"});
        QCOMPARE(saved.state.cookies.size(), 1U);
        QCOMPARE(fixture.savedSid("shop"), "first");
        QCOMPARE(awaited(fixture.broker().logins().describe(admin, "shop")).summary.savedBy, "ann");
    }

    void resumeOnSavesTheLoginToo() {
        BrokerFixture fixture;
        const Job job = fixture.start();
        const QString id = fixture.askAndTake(job, {.resumeOn = Condition{"/account"}, .saveState = "shop"});
        job.browser->setCookie(shopHost, "sid", "first");
        job.tab().visit(shop + "/account");
        QCOMPARE(fixture.ended(id).state.resumedBy, ResumedBy::Signal);
        QCOMPARE(fixture.savedSid("shop"), "first");
    }

    void aSignInIsProvenByADirectAnswerWhenTheWatchIsSlow() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "old");
        const Job job = fixture.start();
        job.tab().silenceWatches();
        const QString id = fixture.askAndTake(job, {.resumeOn = Condition{"/account"}, .saveState = "shop"});
        job.browser->setCookie(shopHost, "sid", "new");
        job.tab().visit(shop + "/account");
        awaited(fixture.takeovers().completeByPerson(ann, id, {}, true));
        QCOMPARE(fixture.ended(id).state.resumedBy, ResumedBy::Human);
        QCOMPARE(fixture.savedSid("shop"), "new");
    }

    void aCancelledSignInLeavesTheSavedLoginAlone() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "good");
        const Job job = fixture.start(agent, "job", "shop");
        const QString id = fixture.askAndTake(job, {.saveState = "shop"});
        job.browser->setCookie(shopHost, "sid", "halfway");
        awaited(fixture.takeovers().cancelByPerson(ann, id, {}));
        awaited(fixture.broker().closeSession(agent, job.session.key));
        QCOMPARE(fixture.savedSid("shop"), "good");
    }

    void aBrowserLostDuringTheSaveIsReportedAndReplacesNothing() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "good");
        const Job job = fixture.start();
        const QString id = fixture.askAndTake(job, {.saveState = "shop"});
        job.browser->setCookie(shopHost, "sid", "newer");
        fixture.calls().hold(Call::ReadStorage);
        const Task<> returning = fixture.takeovers().completeByPerson(ann, id, {}, false);
        QVERIFY(eventually([&] { return fixture.calls().isWaiting(Call::ReadStorage); }));
        job.browser->crash();

        awaited(returning);
        QVERIFY(!fixture.ended(id).saveError.english().isEmpty());
        QCOMPARE(fixture.savedSid("shop"), "good");
    }

    void aSessionOpensWithALoginThatAnEarlierBrokerSaved() {
        BrokerFixture fixture;
        signIn(fixture, fixture.start(), "shop", "first");
        fixture.restart();
        QCOMPARE(fixture.start(agent, "next", "shop").browser->cookie(shopHost, "sid"), "first");
    }

    void anAgentCanNeitherUseNorSaveALoginThatItsTokenDoesNotName() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "good");
        const Job job = fixture.start(otherAgent);
        QCOMPARE(failureOf([&] { return fixture.broker().logins().use(otherAgent, "shop"); }),
                 ErrorCode::Forbidden);
        QCOMPARE(failureOf([&] { return fixture.beginAsking(job, {.saveState = "shop"}); }),
                 ErrorCode::Forbidden);
    }

    void aRotatedCookieIsWrittenBackWhileTheSessionRuns() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "first");
        const Job job = fixture.start(agent, "job", "shop");
        job.browser->setCookie(shopHost, "sid", "rotated");
        QVERIFY(eventually([&] { return fixture.savedSid("shop") == u"rotated"; }));
    }

    void anOrderlyStopWritesBackBeforeItEndsTheBrowser() {
        BrokerFixture fixture;
        fixture.saveLogin("shop", "first");
        fixture.start(agent, "job", "shop").browser->setCookie(shopHost, "sid", "rotated");
        awaited(fixture.broker().closeStartedSessions());
        QVERIFY(eventually([&] { return fixture.launcher().running() == 0; }));
        fixture.restart();
        QCOMPARE(fixture.savedSid("shop"), "rotated");
    }

    void twoAccountsOfOneSiteStayApart() {
        BrokerFixture fixture;
        signIn(fixture, fixture.start(agent, "one"), "buyer", "buyer-1");
        signIn(fixture, fixture.start(agent, "two"), "seller", "seller-1");
        const Job buyer = fixture.start(agent, "three", "buyer");
        const Job seller = fixture.start(agent, "four", "seller");
        QCOMPARE(buyer.browser->cookie(shopHost, "sid"), "buyer-1");
        QCOMPARE(seller.browser->cookie(shopHost, "sid"), "seller-1");

        seller.browser->setCookie(shopHost, "sid", "seller-2");
        awaited(fixture.broker().closeStartedSessions());
        QCOMPARE(fixture.savedSid("buyer"), "buyer-1");
        QCOMPARE(fixture.savedSid("seller"), "seller-2");
    }

    void signingInAsAnotherAccountDoesNotOverwriteTheLoadedOne() {
        BrokerFixture fixture;
        fixture.saveLogin("buyer", "buyer-1");
        const Job job = fixture.start(agent, "job", "buyer");
        signIn(fixture, job, "seller", "seller-1");
        job.browser->setCookie(shopHost, "sid", "seller-2");
        awaited(fixture.broker().closeSession(agent, job.session.key));
        QCOMPARE(fixture.savedSid("buyer"), "buyer-1");
        QCOMPARE(fixture.savedSid("seller"), "seller-2");
    }
};

QTEST_GUILESS_MAIN(SavedLoginTest)
#include "SavedLoginTest.moc"
