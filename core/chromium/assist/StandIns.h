#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Keeps stand-ins.js in the page's own world of every frame. The script undoes itself when `script` ends.
class StandIns : public QObject {
public:
    StandIns(chromium::Tab& tab, const PageScript& script);
    ~StandIns() override;

private:
    using Installed = std::pair<cdp::Session, cdp::Answer>;

    Installed add(const cdp::Session& session) const;
    void remove(const Installed& installed) const;

    QPointer<chromium::Tab> tab_;
    QString source_;
    std::vector<Installed> installed_;
};

} // namespace baton::assist
