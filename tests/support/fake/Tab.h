#pragma once

#include "core/page/Tab.h"
#include "tests/support/fake/Calls.h"

#include <QSet>

namespace baton::fake {

class Browser;

/// What a fake tab shows. A test reads and changes it directly.
struct Document {
    QString url;
    /// The selectors that match a visible element.
    QSet<QString> elements;
    /// What the password field holds.
    QString password;
    /// The one-time code that has been typed.
    QString code;
    bool hasUnsentText = false;
    bool hasCrashed = false;

    bool satisfies(const Condition& condition) const;
};

/// A tab with no history, whose pages load at once and never send a live picture.
class Tab : public page::Tab, page::InputSink, page::Conditions {
public:
    /// The browser owns the tab.
    Tab(Browser& browser, QString id, int number, Document document);

    Document& document() { return document_; }
    /// All input so far, the oldest first.
    const std::vector<protocol::Input>& received() const { return received_; }
    /// Shows a new document, as if the page had followed a link.
    void visit(const QString& url);
    void crash();
    /// Watches report nothing from now on, as on a link that is too slow for them.
    void silenceWatches() { watchesReport_ = false; }
    /// Ends when the browser answers a call to this tab. Throws if the tab or the browser goes first.
    Task<> answer(Call call);

    const QString& id() const override { return id_; }
    const QString& contextId() const override;
    const QString& openerId() const override { return openerId_; }
    int number() const override { return number_; }
    const QString& title() const override { return document_.url; }
    const QString& url() const override { return document_.url; }
    protocol::PageState state() const override;
    bool isBlank() const override { return document_.url == u"about:blank"; }
    bool showsError() const override { return false; }
    bool holdsCode() const override { return !document_.code.isEmpty(); }
    std::optional<TimePoint> lastUsed() const override { return lastUsed_; }

    page::InputSink& input() override { return *this; }
    page::PictureSource& pictures() override { return *pictures_; }
    page::Prompts& prompts() override { return prompts_; }
    page::Conditions& conditions() override { return *this; }

    Lease watch() override { return {}; }
    Task<> keepAwake() override { return answer(Call::Evaluate); }
    Task<> navigate(protocol::Direction direction, QString url) override;
    Task<> load(QString url) override { return navigate(protocol::Direction::Url, url); }
    Task<> loaded() override { return answer(Call::Evaluate); }
    Task<double> loadTime() override;
    Task<> unblock() override { return answer(Call::Evaluate); }
    void close() override;

private:
    void apply(const protocol::Input& input) override { received_.push_back(input); }
    Task<> drained() override { return answer(Call::Input); }

    Task<> checkSelector(Locator /*target*/, QString /*field*/) override { return answer(Call::Evaluate); }
    Task<> check(Condition /*condition*/, QString /*field*/) override { return answer(Call::Evaluate); }
    Task<bool> holds(Condition condition) override;
    /// It reports a condition at once, whatever the steadiness.
    LaterPtr<page::ConditionWatch> watch(const Condition& condition, page::Steadiness steadiness) override;

    Browser& browser_;
    QString id_;
    QString openerId_;
    int number_;
    Document document_;
    bool watchesReport_ = true;
    TimePoint lastUsed_ = systemNow();
    std::vector<protocol::Input> received_;
    std::unique_ptr<page::PictureSource> pictures_;
    page::Prompts prompts_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::fake
