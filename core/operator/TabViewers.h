#pragma once

#include "core/async/Ownership.h"

#include <QHash>
#include <QStringList>

namespace baton::operation {

/// Lists who is looking at each tab, so that an operator always knows when somebody watches them.
class TabViewers : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] Lease join(const QString& tabId, const QString& name) {
        names_[tabId] << name;
        emit changed(tabId);
        return makeLease(this, [this, tabId, name] {
            if (names_[tabId].removeOne(name); names_[tabId].isEmpty())
                names_.remove(tabId);
            emit changed(tabId);
        });
    }

    /// The viewers apart from the one named `own`. Another console with the same token still counts.
    std::vector<QString> others(const QString& tabId, const QString& own) const {
        QStringList names = names_.value(tabId);
        names.removeOne(own);
        names.removeDuplicates();
        return {names.begin(), names.end()};
    }

signals:
    void changed(const QString& tabId);

private:
    QHash<QString, QStringList> names_;
};

} // namespace baton::operation
