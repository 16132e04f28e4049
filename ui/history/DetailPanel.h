#pragma once

#include "core/client/Api.h"
#include "ui/theme/Widgets.h"

#include <QFrame>
#include <QJsonArray>
#include <QTextEdit>

namespace baton::ui {

class Thumbnail;

/// One takeover: its pictures, and what happened in it, in order.
class DetailPanel : public QFrame {
    Q_OBJECT

public:
    DetailPanel();

    /// An empty takeover clears it. With `audited`, it also says who watched and inspected.
    Task<> present(client::Api* api, QJsonObject takeover, bool audited);

protected:
    void changeEvent(QEvent* event) override;

private:
    using Lines = std::multimap<QDateTime, QString>;

    void write();
    Task<> showPicture(int index);

    client::Api* api_ = nullptr;
    QJsonObject shown_;
    Lines lines_;
    QString path_;
    QJsonArray pictures_;
    int index_ = 0;
    QLabel* title_ = new ElidedLabel;
    Thumbnail* picture_;
    QPushButton* next_ = makeButton("nextPicture", {}, "icon");
    QTextEdit* text_ = new QTextEdit;
};

} // namespace baton::ui
