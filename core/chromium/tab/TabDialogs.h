#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/page/Prompts.h"

namespace baton::chromium {

/// Shows a tab's JavaScript dialogs as prompts, and frees a page that a dialog or a script blocks.
class TabDialogs : public QObject {
    Q_OBJECT

public:
    TabDialogs(cdp::Session session, page::Prompts& prompts);

    /// Takes the events of the tab's own session.
    void follow(const cdp::Message& event);

    bool isOpen() const { return openKind_.has_value(); }
    /// Whether the open dialog asks about leaving the page.
    bool asksToLeave() const { return openKind_ == protocol::PromptKind::Leave; }
    /// Dismisses the dialog, and ends a script that does not yield within a moment.
    Task<> unblock();

signals:
    void changed();

private:
    void open(const QJsonObject& dialog);
    void setOpenKind(std::optional<protocol::PromptKind> kind);
    void dismiss();

    cdp::Session session_;
    page::Prompts& prompts_;
    std::optional<protocol::PromptKind> openKind_;
    int promptNumber_ = 0;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
