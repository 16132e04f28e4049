#include "core/chromium/assist/Recorder.h"

#include "core/json/Json.h"
#include "core/net/Urls.h"

namespace baton::assist {

Recorder::Recorder(chromium::Tab& tab, PageScript& script) : tab_(tab) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& /*frame*/, const QString& topic, const QJsonObject& body) {
                if (topic == u"step")
                    record(body);
                else if (topic == u"document" && !std::exchange(opened_, true))
                    record(json::object("type", "open", "width", body[u"width"], "height", body[u"height"]));
            });
    connect(&tab, &chromium::Tab::steered, this, [this] { operatorNavigated_ = true; });
    connect(&tab, &chromium::Tab::moved, this, &Recorder::noteNavigation);
    connect(&tab.prompts(), &page::Prompts::answered, this, &Recorder::noteAnswer);
}

void Recorder::record(QJsonObject details) {
    details.insert("url", withoutSecrets(tab_.url()));
    emit stepped(details);
}

void Recorder::noteNavigation() {
    if (opened_)
        record(json::object("type", "navigate", "by",
                            std::exchange(operatorNavigated_, false) ? "operator" : "page"));
}

/// The text of an answer is not recorded, because it may be a one-time code.
void Recorder::noteAnswer(const protocol::Prompt& prompt, const protocol::Answer& answer) {
    if (blocksPage(prompt.kind))
        record(json::object("type", "dialog", "label", nameOf(prompt.kind), "accepted", answer.accept));
}

} // namespace baton::assist
