#pragma once

#include "core/platform/Home.h"

#include <QJsonObject>
#include <QLocalServer>
#include <QLockFile>

namespace baton::ui {

/// One console per home and broker. A second start hands its command line to the first.
class SingleInstance : public QObject {
    Q_OBJECT

public:
    /// `brokerUrl` is empty for the home's own broker.
    SingleInstance(const Home& home, const QString& brokerUrl);

    /// True if this is the first console. Otherwise it sends `commandLine` to the first, and throws if that
    /// does not answer.
    bool claim(const QJsonObject& commandLine);

signals:
    void received(const QJsonObject& commandLine);

private:
    void accept();

    QString name_;
    QString socketName_;
    QLockFile lock_;
    QLocalServer server_;
};

} // namespace baton::ui
