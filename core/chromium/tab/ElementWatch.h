#pragma once

#include "core/chromium/tab/Tab.h"

namespace baton::chromium {

/// Knows whether a locator's elements are attached and visible in each frame of a tab. It leaves one call
/// pending in each frame, which resources/scripts/changes.js answers when that changes. A still frame costs
/// one new call a minute.
class ElementWatch : public QObject {
    Q_OBJECT

public:
    ElementWatch(Tab& tab, const Locator& target);
    ~ElementWatch() override;

    /// The last result of `batonLocators.look` in each frame. It is undefined for a frame that has not
    /// answered.
    QList<QJsonValue> looks() const;

signals:
    void reported();

private:
    class FrameWatch;
    struct SessionWatch {
        /// By frame id.
        std::map<QString, std::unique_ptr<FrameWatch>> frames;
        bool isListing = false;
        bool isStale = false;
    };

    void handle(const cdp::Session& session, const cdp::Message& event);
    void refresh(const cdp::Session& session);
    Task<> listFrames(cdp::Session session);
    void setFrames(const cdp::Session& session, const QStringList& frameIds);

    QPointer<Tab> tab_;
    /// Tells this watch apart from others in the same page.
    QString id_;
    QJsonObject target_;
    /// By session id.
    std::map<QString, SessionWatch> sessions_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::chromium
