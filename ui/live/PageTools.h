#pragma once

#include "core/client/BrokerLink.h"
#include "ui/widgets/Widgets.h"

#include <QPointer>
#include <QProcess>

namespace baton::ui {

/// What joins the controlled page to the operator's own machine: clipboard, screenshots and inspector.
class PageTools : public QObject {
    Q_OBJECT

public:
    explicit PageTools(client::BrokerLink& link) : link_(link) {}
    ~PageTools() override;

    /// A page reaches the operator's clipboard only here, and only their key or menu leads here.
    void edit(protocol::EditAction action, bool byKey);
    void saveScreenshot();
    /// Replaces an inspector that is open.
    void inspect();
    void closeInspector();

signals:
    void notice(baton::ui::Tone tone, const QString& text);

private:
    /// Passes on what the command made, or tells why it failed.
    Task<> perform(protocol::Command command, std::function<void(const QString&)> done);
    void startInspector(const QString& path);

    client::BrokerLink& link_;
    QPointer<QProcess> inspector_;
};

} // namespace baton::ui
