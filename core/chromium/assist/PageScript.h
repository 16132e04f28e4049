#pragma once

#include "core/chromium/tab/Tab.h"

#include <QPointer>

namespace baton::assist {

/// Keeps scripts from resources/scripts, called parts, running in Baton's isolated world in every frame of a
/// tab, until it is destroyed. It does without `Runtime.enable`, which pages can detect. channel.js is its
/// counterpart in the page.
class PageScript : public QObject {
    Q_OBJECT

public:
    struct Call {
        cdp::Session session;
        cdp::Answer answer;
    };

    /// `libraries` are scripts that the parts use. The parts listen to the page in their order.
    PageScript(chromium::Tab& tab, const QStringList& libraries, const QStringList& parts,
               const QJsonObject& argument = {});
    ~PageScript() override;

    /// A random name, which the parts see as `kit.name`.
    const QString& name() const { return name_; }
    /// Ends when the parts run in the frames that the tab has now.
    Task<> ready() const;

    /// Calls a method of the parts. `backendNodeId` names an element of that frame to pass as well.
    Task<QJsonValue> call(const chromium::Frame& frame, const QString& method,
                          const QJsonObject& argument = {}, int backendNodeId = 0) const;
    /// Like `call`, for a method that returns nothing.
    Task<> send(const chromium::Frame& frame, const QString& method, const QJsonObject& argument) const;
    /// Like `call`, for a method that gives a promise.
    Task<QJsonValue> callAndWait(const chromium::Frame& frame, const QString& method,
                                 const QJsonObject& argument) const;
    /// The usual timeout is short, because the operator's next key may wait for the answer.
    Task<QList<QJsonValue>> callEverywhere(const QString& method, const QJsonObject& argument = {},
                                           Duration timeout = 2s) const;
    /// Calls a method in each frame where the parts run, with no round trip first and no time limit. The call
    /// therefore runs before any later command, even if the page is busy.
    std::vector<Call> callAtOnce(const QString& method, const QJsonObject& argument = {}) const;
    /// CDP's `Node`, with its shadow roots, for the element that a method gives.
    Task<QJsonValue> describe(const chromium::Frame& frame, const QString& method,
                              const QJsonObject& argument) const;

signals:
    void received(const baton::chromium::Frame& frame, const QString& topic, const QJsonObject& body);

private:
    struct Installed {
        cdp::Session session;
        cdp::Answer script;
        Deferred<> running;
    };

    Task<> install(cdp::Session session);
    Task<> open(chromium::Frame frame, bool anew);
    void handle(const cdp::Session& session, const cdp::Message& event);
    QString callExpression(const QString& method, const QJsonObject& argument) const;
    QString openExpression(const QString& frameId, bool anew) const;
    static Task<> remove(Installed installed, QString name);

    QPointer<chromium::Tab> tab_;
    /// The name of the channel and its binding. Each `PageScript` has its own, because the previous one may
    /// still be removing itself.
    QString name_;
    QString source_;
    QJsonObject openArgument_;
    std::vector<Installed> installed_;
    /// The ids of Baton's worlds, by the ids of their session and frame.
    std::map<std::pair<QString, QString>, QJsonValue> worlds_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
