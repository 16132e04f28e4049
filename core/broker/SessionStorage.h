#pragma once

#include "core/broker/Broker.h"

#include <variant>

/// Reads, restores and saves the cookies and storage of a session's browser, for a caller of the API.
namespace baton::broker {

/// Names a page, and so the browser context that it is in.
struct SessionPage {
    SessionName session;
    PageChoice page;
};

/// The name of a saved login, or else a state itself.
using StateSource = std::variant<QString, vault::StorageState>;

/// Throws unless `who` may use the login that `source` names.
Task<SessionOrder::Fill> fillFrom(Broker* broker, Principal who, StateSource source);
/// For a session that saves whatever it signs in to as the login `name`, which need not exist yet. Throws
/// unless `who` may write that login.
Task<SessionOrder::Fill> fillAsProfile(Broker* broker, Principal who, QString name, QString agent);

// These three throw `Conflict` for an agent while a takeover is open in the context.
/// A person's reading goes into the audit trail.
Task<vault::StorageState> captureState(Broker* broker, Principal who, SessionPage where);
Task<page::Restored> restoreState(Broker* broker, Principal who, SessionPage where, StateSource source);
/// Saves `sites` as the login `name`, or the usual sites if none are given. Gives the state's `covered` and
/// `skipped`.
Task<vault::StorageState> saveLogin(Broker* broker, Principal who, SessionPage where, QString name,
                                    QStringList sites);

/// Finds the page, checks the order's condition there, and goes on as `SignIns::signIn`. Gives nothing if
/// `caller` is gone before that.
Task<std::optional<SignInResult>> signInAt(Broker* broker, SessionPage where, SignInOrder order,
                                           QPointer<QObject> caller);

} // namespace baton::broker
