#pragma once

#include "core/async/Turns.h"
#include "core/async/Workers.h"
#include "core/notify/Delivery.h"
#include "core/notify/Secrets.h"
#include "core/platform/Home.h"
#include "core/store/Store.h"

#include <QDateTime>
#include <QTimer>

namespace baton::notify {

class Notifier : public QObject {
public:
    using Links = std::function<QString(const Takeover&)>;

    Notifier(store::Store& store, const Home& home, vault::KeySource& keys, QString authorities, Clock clock);
    ~Notifier() override;

    void start(Links links);
    void stop();
    void noteAdded(const Takeover& takeover);
    void noteEnded(const Takeover& takeover);

    const NotifySettings& settings();
    const Message& fileError() const;
    Task<> replaceSettings(QJsonObject file);
    Secrets& secrets();

    Task<Message> test(Channel channel);
    Message lastError(const Channel& channel) const;
    Task<int> waiting();
    int failures() const;

private:
    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::notify
