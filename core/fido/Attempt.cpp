#include "core/fido/Attempt.h"

#include "core/fido/Attestation.h"
#include "core/fido/Device.h"
#include "core/webauthn/Rules.h"

#include <QCborValue>

namespace baton::fido {
namespace {

using protocol::Protection;
using protocol::Wish;
using webauthn::textOf;

const unsigned char* raw(const QByteArray& bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.constData());
}

Problem problemOf(int status) {
    switch (status) {
    case FIDO_OK: return Problem::None;
    case FIDO_ERR_PIN_REQUIRED:
    case FIDO_ERR_UV_INVALID:
    case FIDO_ERR_UV_BLOCKED: return Problem::NeedsPin;
    case FIDO_ERR_PIN_INVALID:
    case FIDO_ERR_PIN_POLICY_VIOLATION: return Problem::WrongPin;
    case FIDO_ERR_PIN_AUTH_BLOCKED: return Problem::Paused;
    case FIDO_ERR_PIN_BLOCKED: return Problem::Blocked;
    case FIDO_ERR_PIN_NOT_SET: return Problem::Unverified;
    case FIDO_ERR_NO_CREDENTIALS: return Problem::NotRegistered;
    case FIDO_ERR_ACTION_TIMEOUT:
    case FIDO_ERR_USER_ACTION_TIMEOUT:
    case FIDO_ERR_OPERATION_DENIED:
    case FIDO_ERR_KEEPALIVE_CANCEL: return Problem::Untouched;
    case FIDO_ERR_UNSUPPORTED_ALGORITHM:
    case FIDO_ERR_UNSUPPORTED_OPTION: return Problem::Unsuitable;
    case FIDO_ERR_KEY_STORE_FULL: return Problem::Full;
    default: return Problem::Failed;
    }
}

int levelOf(Protection protection) {
    switch (protection) {
    case Protection::Unspecified: break;
    case Protection::Optional: return FIDO_CRED_PROT_UV_OPTIONAL;
    case Protection::OptionalWithId: return FIDO_CRED_PROT_UV_OPTIONAL_WITH_ID;
    case Protection::Required: return FIDO_CRED_PROT_UV_REQUIRED;
    }
    return 0;
}

/// One request to one key.
class Ceremony {
public:
    Ceremony(Device& key, const Attempt& attempt)
        : key_(key), request_(attempt.request), clientData_(webauthn::clientDataOf(request_)),
          pin_(attempt.pin.normalized(QString::NormalizationForm_C).toUtf8()) {
        const auto info = own(fido_cbor_info_new(), fido_cbor_info_free);
        if (!fido_dev_is_fido2(key.handle()) || fido_dev_get_cbor_info(key.handle(), info.get()) != FIDO_OK)
            return;
        longestList_ = std::max<qsizetype>(fido_cbor_info_maxcredcntlst(info.get()), 1);
        longestId_ = static_cast<qsizetype>(fido_cbor_info_maxcredidlen(info.get()));
        for (std::size_t i = 0; i < fido_cbor_info_options_len(info.get()); ++i)
            if (qstrcmp(fido_cbor_info_options_name_ptr(info.get())[i], "rk") == 0)
                canStoreAccount_ = fido_cbor_info_options_value_ptr(info.get())[i];
        // -1 if the key does not tell.
        canStoreAccount_ = canStoreAccount_ && fido_cbor_info_rk_remaining(info.get()) != 0;
        for (std::size_t i = 0; i < fido_cbor_info_algorithm_count(info.get()); ++i)
            algorithms_.push_back(fido_cbor_info_algorithm_cose(info.get(), i));
    }

    int run(std::vector<Account>& accounts) {
        const bool hasPin = fido_dev_has_pin(key_.handle());
        const bool hasSensor = fido_dev_has_uv(key_.handle());
        // Until it has verified its owner, a key hides the names of its accounts, and may hide the accounts
        // too.
        const bool discovers = !request_.creates && request_.credentials.empty();
        if (request_.enforcesProtection && !fido_dev_supports_cred_prot(key_.handle()))
            return FIDO_ERR_UNSUPPORTED_OPTION;
        // A key lists a protected account only after it has verified its owner.
        const bool hidesAccount = isResident() && protection() >= Protection::OptionalWithId;
        if ((request_.verification == Wish::Required || hidesAccount) && !hasPin && !hasSensor)
            return FIDO_ERR_PIN_NOT_SET;
        if (pin_.isEmpty() && (request_.verification != Wish::Discouraged || discovers)) {
            if (hasSensor)
                sensor_ = FIDO_OPT_TRUE;
            else if (hasPin)
                return FIDO_ERR_PIN_REQUIRED;
        }
        const auto relevant = relevantCredentials();
        const auto* ids = std::get_if<QByteArrayList>(&relevant);
        if (!ids)
            return std::get<int>(relevant);
        const int status = request_.creates ? create(*ids, accounts) : signIn(*ids, accounts);
        for (Account& account : accounts)
            account.result.clientData = textOf(clientData_);
        return status;
    }

private:
    const char* pin() const { return pin_.isEmpty() ? nullptr : pin_.constData(); }

    bool isResident() const {
        return request_.residentKey == Wish::Required ||
               (request_.residentKey == Wish::Preferred && canStoreAccount_);
    }

    Protection protection() const {
        // libfido2 refuses any extension for a U2F key.
        if (!fido_dev_supports_cred_prot(key_.handle()))
            return Protection::Unspecified;
        return webauthn::protectionOf(request_,
                                      fido_dev_has_pin(key_.handle()) || fido_dev_has_uv(key_.handle()));
    }

    /// libfido2 offers a key one algorithm. 0 if the site takes none that suits.
    int algorithm() const {
        // A key that does not list its algorithms has the first of these.
        constexpr std::array known{COSE_ES256, COSE_EDDSA, COSE_RS256};
        for (const int wanted : request_.algorithms)
            if (std::ranges::count(known, wanted) != 0 && std::ranges::count(algorithms_, wanted) != 0)
                return wanted;
        const auto* common = std::ranges::find_first_of(known, request_.algorithms);
        return common == known.end() ? 0 : *common;
    }

    auto assertionFor(const QByteArrayList& ids) const {
        auto assertion = own(fido_assert_new(), fido_assert_free);
        fido_assert_set_rp(assertion.get(), qUtf8Printable(request_.rpId));
        fido_assert_set_clientdata(assertion.get(), raw(clientData_), clientData_.size());
        for (const QByteArray& id : ids)
            fido_assert_allow_cred(assertion.get(), raw(id), id.size());
        return assertion;
    }

    /// A key takes only so many of the site's credentials at once. It tells without a touch which part of
    /// them has its own. Gives a status if it refuses the PIN, which must not cost a second try.
    std::variant<QByteArrayList, int> relevantCredentials() {
        QByteArrayList ids;
        for (const QString& text : request_.credentials)
            if (const QByteArray id = webauthn::bytesOf(text);
                !id.isEmpty() && (longestId_ == 0 || id.size() <= longestId_))
                ids << id;
        if (longestList_ == 0 || ids.size() <= longestList_)
            return ids;
        auto found = partWithOwn(ids, FIDO_OPT_OMIT);
        // Only now, since each part costs a fingerprint.
        if (!found && sensor_ == FIDO_OPT_TRUE)
            found = partWithOwn(ids, sensor_);
        return found.value_or(ids.first(longestList_));
    }

    std::optional<std::variant<QByteArrayList, int>> partWithOwn(const QByteArrayList& ids,
                                                                 fido_opt_t sensor) {
        for (qsizetype at = 0; at < ids.size(); at += longestList_) {
            const auto probe = assertionFor(ids.mid(at, longestList_));
            fido_assert_set_up(probe.get(), FIDO_OPT_FALSE);
            fido_assert_set_uv(probe.get(), sensor);
            // With the PIN, since a key hides its protected credentials without.
            const int status =
                key_.interruptibly([&] { return fido_dev_get_assert(key_.handle(), probe.get(), pin()); });
            if (const Problem problem = problemOf(status);
                problem == Problem::WrongPin || problem == Problem::Paused || problem == Problem::Blocked)
                return status;
            if (status != FIDO_ERR_NO_CREDENTIALS)
                return ids.mid(at, longestList_);
        }
        return std::nullopt;
    }

    int signIn(const QByteArrayList& ids, std::vector<Account>& accounts) {
        if (ids.isEmpty() && !request_.credentials.empty())
            return FIDO_ERR_NO_CREDENTIALS;
        const auto owned = assertionFor(ids);
        fido_assert_t* made = owned.get();
        fido_assert_set_uv(made, sensor_);
        const int status =
            key_.interruptibly([&] { return fido_dev_get_assert(key_.handle(), made, pin()); });
        for (std::size_t i = 0; status == FIDO_OK && i < fido_assert_count(made); ++i) {
            const QByteArray id = copyOf(fido_assert_id_ptr(made, i), fido_assert_id_len(made, i));
            const QByteArray data =
                copyOf(fido_assert_authdata_ptr(made, i), fido_assert_authdata_len(made, i));
            const QString name = fido_assert_user_name(made, i);
            accounts.push_back(
                {name.isEmpty() ? fido_assert_user_display_name(made, i) : name,
                 // A key that was offered one credential need not repeat it.
                 {.id = textOf(id.isEmpty() ? ids.value(0) : id),
                  .authenticatorData = textOf(QCborValue::fromCbor(data).toByteArray()),
                  .signature = textOf(copyOf(fido_assert_sig_ptr(made, i), fido_assert_sig_len(made, i))),
                  .userHandle =
                      textOf(copyOf(fido_assert_user_id_ptr(made, i), fido_assert_user_id_len(made, i)))}});
        }
        return status == FIDO_OK && accounts.empty() ? FIDO_ERR_NO_CREDENTIALS : status;
    }

    int create(const QByteArrayList& excluded, std::vector<Account>& accounts) {
        if (algorithm() == 0)
            return FIDO_ERR_UNSUPPORTED_ALGORITHM;
        const bool resident = isResident();
        const QByteArray user = webauthn::bytesOf(request_.userId);
        const auto owned = own(fido_cred_new(), fido_cred_free);
        fido_cred_t* made = owned.get();
        fido_cred_set_type(made, algorithm());
        fido_cred_set_clientdata(made, raw(clientData_), clientData_.size());
        fido_cred_set_rp(made, qUtf8Printable(request_.rpId), qUtf8Printable(request_.rpName));
        fido_cred_set_user(made, raw(user), user.size(), qUtf8Printable(request_.userName),
                           qUtf8Printable(request_.userDisplayName), nullptr);
        fido_cred_set_rk(made, resident ? FIDO_OPT_TRUE : FIDO_OPT_OMIT);
        fido_cred_set_uv(made, sensor_);
        fido_cred_set_prot(made, levelOf(protection()));
        for (const QByteArray& id : excluded)
            fido_cred_exclude(made, raw(id), id.size());

        const int status = key_.interruptibly([&] { return fido_dev_make_cred(key_.handle(), made, pin()); });
        if (status != FIDO_OK && status != FIDO_ERR_CREDENTIAL_EXCLUDED)
            return status;
        accounts.push_back(
            {.result = status == FIDO_OK ? describe(made, request_.attests) : protocol::KeyResult{true}});
        accounts.back().result.resident = resident;
        return FIDO_OK;
    }

    Device& key_;
    const protocol::KeyRequest& request_;
    QByteArray clientData_;
    QByteArray pin_;
    fido_opt_t sensor_ = FIDO_OPT_OMIT;
    /// 0 for no limit.
    qsizetype longestList_ = 0;
    qsizetype longestId_ = 0;
    bool canStoreAccount_ = false;
    /// Empty if the key does not list them.
    std::vector<int> algorithms_;
};

} // namespace

Outcome perform(const Attempt& attempt, const std::stop_token& stop) {
    const QStringList paths = attempt.device.isEmpty() ? pluggedIn() : QStringList(attempt.device);
    if (paths.isEmpty())
        return {Problem::NoKey};
    Outcome outcome{.device = paths.size() == 1 ? paths.first() : chooseByTouch(paths, stop)};
    if (outcome.device.isEmpty())
        return {Problem::Untouched};

    Device key(outcome.device, stop);
    const int status = key.status() == FIDO_OK ? Ceremony(key, attempt).run(outcome.accounts) : key.status();
    outcome.problem = problemOf(status);
    outcome.detail = fido_strerr(status);
    if (outcome.problem == Problem::NeedsPin || outcome.problem == Problem::WrongPin)
        fido_dev_get_retry_count(key.handle(), &outcome.pinTries);
    return outcome;
}

} // namespace baton::fido
