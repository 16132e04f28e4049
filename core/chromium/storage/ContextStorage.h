#pragma once

#include "core/chromium/storage/Context.h"
#include "core/page/Storage.h"

namespace baton::chromium {

/// The cookies and storage of one Chromium browser context.
class ContextStorage : public page::Storage {
public:
    /// Throws `NotFound` if the context is gone. `workers` write and parse large JSON.
    static Task<Ptr> open(Browser::Ptr browser, QString contextId, std::shared_ptr<Workers> workers);

    explicit ContextStorage(Context context);

    bool hasBrowser() const override { return !browser_.expired(); }

    Task<vault::StorageState> capture(std::optional<QStringList> sites, page::Depth depth,
                                      QPointer<page::Tab> first) override;
    Task<page::Restored> restore(vault::StorageState state, QPointer<page::Tab> tab) override;
    Task<std::vector<vault::Cookie>> cookiesOf(QStringList sites) override;
    Task<> removeCookies(std::vector<vault::Cookie> cookies) override;

    Task<QStringList> visitedSites() override;
    void noteSites(const QStringList& sites) override;
    void notePlace(const QString& origin, const QString& topOrigin) override;

    std::unique_ptr<page::StorageWatch> watch() override;

private:
    /// The context with a strong pointer to its browser, for the length of one call.
    Context lock() const;

    std::weak_ptr<Browser> browser_;
    /// Its `browser` is null.
    Context context_;
};

} // namespace baton::chromium
