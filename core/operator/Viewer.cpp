#include "core/operator/Viewer.h"

#include "core/operator/ActivityFeed.h"
#include "core/net/Urls.h"
#include "core/protocol/Frame.h"

namespace baton::api {

using protocol::Trouble;

Viewer::Viewer(protocol::Watch watch, LaterPtr<stream::Feed> feed, TabViewers& viewers, QString name)
    : watch_(std::move(watch)), feed_(std::move(feed)), viewers_(viewers), name_(std::move(name)) {
    connect(feed_.get(), &stream::Feed::ready, this, [this](protocol::Frame frame) {
        frame.view = watch_.view;
        emit frameReady(protocol::encodeFrame(frame));
    });
    connect(&viewers, &TabViewers::changed, this, [this](const QString& tabId) {
        if (tab_ && tab_->id() == tabId)
            report(tab_->state());
    });
}

Viewer::~Viewer() {
    viewers_.disconnect(this);
}

void Viewer::start(broker::Broker& broker, const Principal& who, const std::string& seat) {
    const protocol::Subject& subject = watch_.subject;
    if (!subject.session.isEmpty())
        follow(broker.sessions(), broker.sessions().get(who, subject.session));
    else if (broker::TakeoverPages* pages =
                 broker.takeovers().pages(broker.takeovers().get(who, subject.takeover).id))
        follow(*pages);
    else
        stop();
    if (!pages_)
        return;
    auto* activity = new ActivityFeed(broker.takeovers(), subject.takeover, who, seat, this);
    connect(activity, &ActivityFeed::told, this, &Viewer::told);
    activity->start();
    follow(broker.history(), broker.takeovers().stored(subject.takeover).request.reason);
}

void Viewer::acknowledge(int view) {
    if (feed_ && view == watch_.view)
        feed_->acknowledge();
}

void Viewer::follow(broker::TakeoverPages& pages) {
    const auto showTab = [this, &pages] { show(pages.tab(), Trouble::Detached); };
    connect(&pages, &broker::TakeoverPages::tabChanged, this, showTab);
    connect(&pages, &broker::TakeoverPages::finished, this, &Viewer::stop);
    connect(&pages, &broker::TakeoverPages::tabsChanged, this, [this] {
        if (tab_)
            report(tab_->state());
    });
    connect(&pages, &broker::TakeoverPages::hinted, this, [this](protocol::Hint hint) {
        hint.view = watch_.view;
        emit told(hint);
    });
    pages_ = &pages;
    showTab();
}

void Viewer::follow(broker::History& history, const QString& reason) {
    const auto tell = [this, &history, reason] {
        emit told(protocol::Guidance{watch_.subject.takeover, history.guides().find(reason)});
    };
    connect(&history, &broker::History::guidesChanged, this, tell);
    tell();
}

void Viewer::follow(broker::Sessions& sessions, broker::Session& session) {
    sessionUse_ = session.use();
    const auto showTab = [this, &session] {
        if (!session.browser() || session.browser()->isInterrupted())
            return show(nullptr, Trouble::Detached);
        const auto& pages = session.pages();
        const bool anyPage = watch_.subject.page.isEmpty() && !pages.empty();
        show(session.browser()->tab(anyPage ? pages.front().id : watch_.subject.page), Trouble::Closed);
    };
    connect(&session, &broker::Session::adopted, this, showTab);
    connect(&session, &broker::Session::pagesChanged, this, showTab);
    connect(&sessions, &broker::Sessions::closed, this, [this](const broker::Session& closed) {
        if (closed.record().key == watch_.subject.session)
            stop();
    });
    showTab();
}

void Viewer::show(chromium::Tab* tab, Trouble otherwise) {
    if (tab && tab == tab_)
        return;
    if (tab_) {
        tab_->disconnect(this);
        tab_->screencast().disconnect(this);
        tab_->prompts().disconnect(this);
    }
    tab_ = tab;
    watching_ = tab ? tab->watch() : nullptr;
    seat_ = tab ? viewers_.join(tab->id(), name_) : nullptr;
    reportPrompt();
    if (!tab)
        return report({.trouble = otherwise});
    connect(&tab->prompts(), &chromium::Prompts::changed, this, &Viewer::reportPrompt);

    connect(tab, &chromium::Tab::changed, this, [this] { report(tab_->state()); });
    connect(&tab->screencast(), &stream::Screencast::pictured, this, &Viewer::offer);
    report(tab->state());
    if (const auto& latest = tab->screencast().latest())
        offer(*latest);
}

void Viewer::stop() {
    show(nullptr, Trouble::Closed);
    sessionUse_.reset();
    feed_.reset();
}

void Viewer::report(protocol::PageState state) {
    state.view = watch_.view;
    if (tab_)
        state.watchers = viewers_.others(tab_->id(), name_);
    if (pages_ && tab_ && pages_->tab()) {
        state.homeTab = pages_->tabs()->home()->id();
        for (const chromium::Tab* tab : pages_->tabs()->all())
            state.tabs.push_back({tab->id(), tab->title(), siteOf(tab->url()), tab->hasCrashed()});
    }
    if (std::exchange(reported_, state) != state)
        emit told(state);
}

void Viewer::reportPrompt() {
    protocol::Prompt prompt = tab_ ? tab_->prompts().current() : protocol::Prompt();
    prompt.view = watch_.view;
    const std::pair shown(prompt.number == 0 ? QString() : tab_->id(), prompt.number);
    if (std::exchange(prompt_, shown) != shown)
        emit told(prompt);
}

void Viewer::offer(const stream::Picture& picture) {
    if (feed_)
        feed_->offer(picture);
}

} // namespace baton::api
