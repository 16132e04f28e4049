#pragma once

#include "core/page/Conditions.h"
#include "core/page/InputSink.h"
#include "core/page/PictureSource.h"
#include "core/page/Prompts.h"
#include "core/protocol/Commands.h"
#include "core/protocol/Events.h"

#include <QObject>

namespace baton::page {

/// One page of a browser. The browser owns it, and deletes it from the event loop after `closed`.
class Tab : public QObject {
    Q_OBJECT

public:
    virtual const QString& id() const = 0;
    /// Tabs of one context share cookies and storage.
    virtual const QString& contextId() const = 0;
    /// Empty unless another page opened this one.
    virtual const QString& openerId() const = 0;
    /// Counts the browser's tabs in the order in which Baton met them.
    virtual int number() const = 0;

    virtual const QString& title() const = 0;
    /// The address of the document that is showing, never of one that is still being loaded.
    virtual const QString& url() const = 0;
    virtual protocol::PageState state() const = 0;
    virtual bool isBlank() const = 0;
    /// Whether the tab shows the browser's own page for an address that could not be loaded.
    virtual bool showsError() const = 0;
    /// Whether a relayed one-time code may be visible, so that no picture may be kept. A navigation ends
    /// that.
    virtual bool holdsCode() const = 0;
    /// When Baton last saw the tab open or navigate. Nothing if it was there before Baton and has not moved.
    virtual std::optional<TimePoint> lastUsed() const = 0;
    bool hasCrashed() const { return state().trouble == protocol::Trouble::Crashed; }

    virtual InputSink& input() = 0;
    virtual PictureSource& pictures() = 0;
    virtual Prompts& prompts() = 0;
    virtual Conditions& conditions() = 0;

    /// Keeps the pictures coming and the tab awake, for as long as the lease lives.
    [[nodiscard]] virtual Lease watch() = 0;
    /// Makes a tab in the background behave as if it had the focus, until its last viewer leaves.
    virtual Task<> keepAwake() = 0;

    /// Ends when the navigation has been committed or has failed. A network error shows as a page.
    virtual Task<> navigate(protocol::Direction direction, QString url) = 0;
    /// Opens an address. Like `loaded`, it ends when the page has loaded, which may be never.
    virtual Task<> load(QString url) = 0;
    virtual Task<> loaded() = 0;
    /// Asks the page when its document began to load, in milliseconds since 1970.
    virtual Task<double> loadTime() = 0;
    /// Dismisses a dialog, and ends a script that does not yield within a moment.
    virtual Task<> unblock() = 0;
    /// Asks the tab to close. `closed` follows if it does.
    virtual void close() = 0;

signals:
    /// Its title, address or state has changed.
    void changed();
    void closed();
};

/// Throws once an agent may no longer act on the tab. A long action calls it again after each wait.
using TabGuard = std::function<void(const Tab&)>;

} // namespace baton::page
