#pragma once

#include "core/mcp/Tools.h"

#include <QJsonArray>

namespace baton::mcp {

/// The Model Context Protocol, one message at a time: the revisions that open with `initialize`, and the one
/// whose requests each carry their version.
class Server {
public:
    /// `send` gets one line at a time, without its end.
    Server(Agent& agent, std::function<void(const QByteArray&)> send);

    Task<> receive(QByteArray line);
    /// Answers a line that was too long to read.
    void refuseOversized() const;
    void cancelAll();

private:
    /// Empty if the message needs no answer.
    Task<QJsonObject> answer(QJsonValue message);
    QJsonObject describe(const QString& method, const QJsonObject& params) const;
    Task<QJsonObject> callTool(QJsonValue id, QJsonObject params);
    Task<QJsonObject> run(Call call);

    Agent& agent_;
    std::function<void(const QByteArray&)> send_;
    QString instructions_;
    QJsonArray listed_;
    /// From each name that is accepted to the one that is listed.
    QHash<QString, QString> names_;
    Tools tools_;
    /// By request. A call lives while it runs, and while it can be rejoined.
    QHash<QByteArray, std::weak_ptr<client::Api>> calls_;
};

} // namespace baton::mcp
