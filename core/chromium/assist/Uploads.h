#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Answers a tab's file choosers with files that come from the operator. They go straight into the page, so
/// they touch neither the broker's disk nor the browser's.
class Uploads : public QObject {
    Q_OBJECT

public:
    Uploads(chromium::Tab& tab, PageScript& script);
    /// Cancels a chooser that is still open.
    ~Uploads() override;

    /// Throws past the limits, or if the chooser has gone.
    Task<> add(protocol::FilePiece piece);

signals:
    void failed(const baton::Message& why);

private:
    Task<> showPrompt(chromium::Frame frame, QJsonObject chooser);
    Task<> deliver();
    Task<> finish(bool accept) const;

    QPointer<chromium::Tab> tab_;
    PageScript& script_;
    std::optional<chromium::Frame> frame_;
    /// The field's backend node.
    int node_ = 0;
    int prompt_ = 0;
    int files_ = 0;
    qsizetype bytes_ = 0;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
