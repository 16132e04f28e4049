#pragma once

#include "core/platform/Home.h"

#include <QJsonObject>
#include <QLocalServer>
#include <QLockFile>

namespace baton::ui {

/// One console per home and broker. A second start hands its wishes to the first.
class SingleInstance : public QObject {
    Q_OBJECT

public:
    /// `brokerUrl` is empty for the home's own broker.
    SingleInstance(const Home& home, const QString& brokerUrl);

    /// True if this is the first. Otherwise the first has got `wishes`. Throws if it does not answer.
    bool claim(const QJsonObject& wishes);

signals:
    void received(const QJsonObject& wishes);

private:
    void accept();

    QString name_;
    QString socketName_;
    QLockFile lock_;
    QLocalServer server_;
};

} // namespace baton::ui
