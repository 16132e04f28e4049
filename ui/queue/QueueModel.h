#pragma once

#include "core/client/BrokerMirror.h"

#include <QAbstractListModel>

namespace baton::ui {

/// The open takeovers that pass the filter, under three headings and in queue order. A change costs
/// one row, however long the queue is.
class QueueModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit QueueModel(const client::BrokerMirror& mirror);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Keeps the rows that have every word in their reason, agent or site. The held row always stays.
    void setFilter(const QString& text);
    /// The agent's messages that this console has not marked as read.
    int unreadIn(const protocol::TakeoverView& takeover) const {
        return takeover.messages - read_.value(takeover.id);
    }
    void markRead(const protocol::TakeoverView& takeover) { read_.insert(takeover.id, takeover.messages); }

    QModelIndex indexOf(const QString& id) const;
    /// What Ctrl+N takes; empty if nothing waits. What this operator has put back comes last.
    QString nextWaiting() const;
    void notePutBack(const QString& id) { putBack_.insert(id); }
    /// The first of any section; empty if there is none.
    QString first() const;

private:
    enum class Section { Yours, Waiting, WithOthers };

    /// Sorts as the list does. A heading has no id, and comes first in its section.
    struct Key {
        Section section;
        bool isTakeover = false;
        QueueOrder order;
        QString id;

        bool operator<(const Key& other) const {
            return std::tie(section, isTakeover, order, id) <
                   std::tie(other.section, other.isTakeover, other.order, other.id);
        }
    };

    std::optional<Key> keyOf(const protocol::TakeoverView& takeover) const;
    int rowOf(const Key& key) const;
    bool hasSection(int row, Section section) const;
    void rebuild();
    void update(const protocol::TakeoverView& takeover);
    void insert(const Key& key);
    void remove(const Key& key);

    const client::BrokerMirror& mirror_;
    QStringList words_;
    std::vector<Key> rows_;
    QHash<QString, Key> keys_;
    QHash<QString, int> read_;
    QSet<QString> putBack_;
};

} // namespace baton::ui
