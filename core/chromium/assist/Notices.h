#pragma once

#include "core/chromium/tab/Tab.h"

#include <QPointer>

#include <map>
#include <set>

namespace baton::assist {

/// The notices of one tab, at most one for each topic. They go when the tab navigates.
class Notices : public QObject {
public:
    enum class Topic {
        AppLink,
        Popup,
        Device,
        Permission,
        Certificate,
        PendingLoad,
        KeyRequest,
        Dialog,
        StuckDialog
    };
    using Remedy = std::function<Task<>()>;

    explicit Notices(chromium::Tab& tab);
    ~Notices() override;

    /// A page must not keep itself covered, so a topic comes back only after the operator's next click or
    /// key. Without an origin, the notice names the tab's.
    void show(Topic topic, protocol::Prompt notice, const Remedy& remedy = {});
    /// Shows a notice whose remedy is to reload the page.
    void offerReload(Topic topic, const Message& explanation);
    void withdraw(Topic topic);

private:
    void withdrawAll();

    QPointer<chromium::Tab> tab_;
    std::map<Topic, int> prompts_;
    std::set<Topic> told_;
};

} // namespace baton::assist
