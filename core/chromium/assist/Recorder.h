#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Joins the steps that recorder.js reports with those that only the broker sees: navigations and prompts.
class Recorder : public QObject {
    Q_OBJECT

public:
    Recorder(chromium::Tab& tab, PageScript& script);

signals:
    void stepped(const QJsonObject& details);

private:
    void record(QJsonObject details);
    void noteNavigation();
    void noteAnswer(const protocol::Prompt& prompt, const protocol::Answer& answer);

    chromium::Tab& tab_;
    bool opened_ = false;
    /// The operator has used the address bar or its buttons, and the navigation has yet to come.
    bool operatorNavigated_ = false;
};

} // namespace baton::assist
