#pragma once

#include <QJsonObject>
#include <QString>

#include <exception>

namespace baton {

enum class ErrorCode {
    Validation,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    Conflict,
    TooLarge,
    TooMany,
    HeadersTooLarge,
    BrowserUnreachable,
    BrokerUnreachable,
    Unavailable,
    Internal,
    /// Something speaks against returning control, and the operator has yet to hear of it.
    Unfinished,
    // Of an agent's calls on a page.
    SessionNotFound,
    PageNotFound,
    ElementNotFound,
    NotActionable,
    RefExpired,
    WaitTimeout,
    NavigationFailed,
    HumanInControl,
    CodeNotFound,
    CodeForbidden,
    CodeNotPending,
};

/// A failure that a person can act on. It is thrown inside, and turned into a reply at the edges.
/// Its text may reach logs and other people, so it never holds a secret.
class Error : public std::exception {
public:
    Error(ErrorCode code, QString cause, QString remedy = {}, QJsonObject details = {});

    /// A bad value in a request: `invalid("timeout", "must be a number")`.
    static Error invalid(const QString& field, const QString& problem);

    /// The same, with a place such as a file in front of its cause.
    Error in(const QString& place) const { return {code_, place + ": " + cause_, remedy_, details_}; }

    ErrorCode code() const { return code_; }
    const QString& cause() const { return cause_; }
    const QString& remedy() const { return remedy_; }
    const QJsonObject& details() const { return details_; }

    /// The cause, then the remedy.
    QString message() const;
    /// The same, in this process's language.
    QString forPerson() const;
    /// `{code, message, details?}`
    QJsonObject toJson() const;
    const char* what() const noexcept override { return what_.constData(); }

private:
    ErrorCode code_;
    QString cause_;
    QString remedy_;
    QJsonObject details_;
    QByteArray what_;
};

/// The code as the API spells it, such as `VALIDATION_ERROR`.
QString wireName(ErrorCode code);
ErrorCode errorCodeFromWire(const QString& name);
int httpStatus(ErrorCode code);

} // namespace baton
