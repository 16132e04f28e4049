#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Turns what pointer.js reports into hints: the cursor, the caret, and the tooltip and link under the
/// pointer.
class PointerHints : public QObject {
    Q_OBJECT

public:
    PointerHints(chromium::Tab& tab, PageScript& script);

signals:
    void hinted(const baton::protocol::Hint& hint);

private:
    /// Leaves out a tooltip or a link that has not changed.
    void hover(const QString& cursor, const QString& tooltip, const QString& link);
    Task<> moveCaret(chromium::Frame frame, QJsonObject body);

    chromium::Tab& tab_;
    QString tooltip_;
    QString link_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
