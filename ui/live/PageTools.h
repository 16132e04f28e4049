#pragma once

#include "core/async/Task.h"
#include "core/client/BrokerLink.h"
#include "ui/widgets/Tone.h"

#include <QPointer>
#include <QProcess>

namespace baton::ui {

/// Connects the controlled page to the operator's own machine: clipboard, screenshots and inspector.
class PageTools : public QObject {
    Q_OBJECT

public:
    explicit PageTools(client::BrokerLink& link) : link_(link) {}
    ~PageTools() override;

    /// The only way from a page to the operator's clipboard. Only the operator's key or menu choice calls it.
    void edit(protocol::EditAction action, bool byKey);
    void saveScreenshot();
    /// Replaces an inspector that is open.
    void inspect();
    void closeInspector();

signals:
    void notice(baton::ui::Tone tone, const QString& text);

private:
    Task<> sendEdit(protocol::Edit command);
    Task<> fetchScreenshot();
    Task<> openInspector();
    /// Starts the work, and shows its failure as a notice.
    void attempt(Task<> work);
    void startInspector(const QString& path);

    client::BrokerLink& link_;
    QPointer<QProcess> inspector_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
