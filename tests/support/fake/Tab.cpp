#include "tests/support/fake/Tab.h"

#include "core/net/Urls.h"
#include "tests/support/fake/Browser.h"

#include <QTimer>

namespace baton::fake {
namespace {

constexpr Duration pollInterval = 1ms;

/// A screenshot is the tab's address, so that a test can tell which page it shows.
Task<QByteArray> screenshotOf(Tab* tab) {
    co_await tab->answer(Call::Screenshot);
    co_return tab->url().toUtf8();
}

class PictureSource : public page::PictureSource {
public:
    explicit PictureSource(Tab& tab) : tab_(tab) {}

    Lease watch() override { return {}; }
    const std::optional<page::Picture>& latest() const override { return latest_; }
    Task<QByteArray> latestJpeg() override { return screenshotOf(&tab_); }
    Task<QByteArray> screenshot(page::ImageFormat /*format*/, Duration /*timeout*/) override {
        return screenshotOf(&tab_);
    }

private:
    Tab& tab_;
    std::optional<page::Picture> latest_;
};

} // namespace

bool Document::satisfies(const Condition& condition) const {
    if (!condition.target)
        return urlMatches(url, condition.urlPattern);
    const bool isWanted = condition.until == Until::Visible || condition.until == Until::Attached;
    return elements.contains(condition.target->value) == isWanted;
}

Tab::Tab(Browser& browser, QString id, int number, Document document)
    : browser_(browser), id_(std::move(id)), number_(number), document_(std::move(document)),
      pictures_(std::make_unique<PictureSource>(*this)) {
    setParent(&browser);
}

void Tab::visit(const QString& url) {
    document_ = {url};
    lastUsed_ = systemNow();
    emit changed();
}

void Tab::crash() {
    document_.hasCrashed = true;
    emit changed();
}

Task<> Tab::answer(Call call) {
    co_await browser_.answer(call);
}

const QString& Tab::contextId() const {
    return browser_.contextId();
}

protocol::PageState Tab::state() const {
    return {.url = document_.url,
            .trouble = document_.hasCrashed ? protocol::Trouble::Crashed : protocol::Trouble::None};
}

Task<> Tab::navigate(protocol::Direction direction, QString url) {
    co_await answer(Call::Navigate);
    visit(direction == protocol::Direction::Url ? url : QString(document_.url));
}

Task<double> Tab::loadTime() {
    co_await answer(Call::Evaluate);
    co_return static_cast<double>(epochMs(lastUsed_));
}

void Tab::close() {
    QTimer::singleShot(0, this, [this] { browser_.remove(*this); });
}

Task<bool> Tab::holds(Condition condition) {
    co_await answer(Call::Evaluate);
    co_return document_.satisfies(condition);
}

LaterPtr<page::ConditionWatch> Tab::watch(const Condition& condition, page::Steadiness /*steadiness*/) {
    auto watch = makeLater<page::ConditionWatch>();
    auto* poll = new QTimer(watch.get());
    connect(poll, &QTimer::timeout, this, [this, condition, reporter = watch.get()] {
        if (watchesReport_ && browser_.isConnected() && document_.satisfies(condition))
            emit reporter->met();
    });
    poll->start(pollInterval);
    return watch;
}

} // namespace baton::fake
