#pragma once

#include "core/browser/Tab.h"

namespace baton::browser {

/// Remembers which password, code and card fields of a tab an operator types in, in every frame, so
/// that they can be emptied if the page is taken away before the operator is done.
class SecretFields : public QObject {
public:
    explicit SecretFields(Tab& tab);
    /// Stops watching, and leaves the fields as they are.
    ~SecretFields() override;

    Task<> empty();

private:
    struct Installed {
        cdp::Session session;
        cdp::Answer script;
    };

    void install(const cdp::Session& session);
    static Task<> remove(Installed installed);

    std::vector<Installed> installed_;
};

} // namespace baton::browser
