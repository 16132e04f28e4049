#include "core/operator/OperatorPage.h"

#include "core/types/Limits.h"
#include "core/broker/NavigationGuard.h"
#include "core/broker/Permissions.h"

namespace baton::api {
namespace {

using namespace protocol;

void checkLength(const char* field, const QString& text, qsizetype longest) {
    if (text.size() > longest)
        throw Error::invalid(field, QString("must be at most %1 characters").arg(longest));
}

Task<QString> keepScreenshot(broker::Journal* journal, QString takeoverId, Task<QByteArray> capture) {
    const QByteArray png = co_await capture;
    journal->keep(takeoverId, PictureKind::Screenshot, png);
    co_return QString(png.toBase64());
}

} // namespace

OperatorPage::OperatorPage(broker::Broker& broker, const Holder& holder, const Subject& subject)
    : broker_(broker), seat_(holder.seat), takeoverId_(subject.takeover),
      tab_(broker.takeovers().touch(holder, subject.takeover)) {
    if (tab_ && !subject.page.isEmpty() && subject.page != tab_->id())
        tab_ = nullptr;
}

void OperatorPage::apply(const Input& input) const {
    if (const auto* text = std::get_if<Text>(&input))
        checkLength("text", text->text, limits::paste);
    if (const auto* compose = std::get_if<Compose>(&input))
        checkLength("text", compose->text, limits::paste);
    if (const auto* key = std::get_if<Key>(&input))
        checkLength("key", key->key + key->code + key->text, limits::name);
    if (tab_)
        tab_->input().apply(input);
}

Task<QString> OperatorPage::edit(const Edit& edit) const {
    checkLength("text", edit.text, limits::paste);
    return assist().edit(edit);
}

Task<> OperatorPage::answer(const Answer& answer) const {
    checkLength("text", answer.text + answer.password, limits::paste);
    return tab().prompts().answer(answer);
}

Task<> OperatorPage::add(const FilePiece& piece) const {
    checkLength("name", piece.name + piece.mime, limits::reason);
    return assist().uploads().add(piece);
}

Task<> OperatorPage::navigate(const Navigate& navigate) const {
    chromium::Tab& page = tab();
    return page.navigate(navigate.to, navigate.to == Direction::Url
                                          ? broker::allowedUrl(navigate.url, broker_.settings())
                                          : QString());
}

chromium::ContextTabs& OperatorPage::tabs() const {
    tab();
    return *broker_.takeovers().pages(takeoverId_)->tabs();
}

Task<QString> OperatorPage::screenshot() const {
    if (blocksPage(tab().prompts().current().kind))
        throw Error(ErrorCode::Conflict, "The page is waiting for an answer, and cannot be pictured.",
                    "Answer it first.");
    return keepScreenshot(&broker_.takeovers().journal(), takeoverId_,
                          tab().picture("png", cdp::Session::patience));
}

QString OperatorPage::inspect(InspectorRoute& inspections, const Principal& who) const {
    require(who, broker::Action::Inspect);
    return inspections.allow({who, seat_, takeoverId_, tab().id()});
}

chromium::Tab& OperatorPage::tab() const {
    if (!tab_)
        throw Error(ErrorCode::Conflict, "Only the operator in control of this tab can do that.",
                    "Take the request first.");
    return *tab_;
}

assist::TabAssist& OperatorPage::assist() const {
    const QString id = tab().id();
    return *broker_.takeovers().pages(takeoverId_)->assistIn(id);
}

} // namespace baton::api
