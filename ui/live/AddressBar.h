#pragma once

#include <QLineEdit>

namespace baton::ui {

/// An address cut around its host. Userinfo is left out, because it can pose as a host.
struct AddressParts {
    QString scheme;
    QString host;
    QString rest;
    /// Plain HTTP to another machine.
    bool insecure = false;

    static AddressParts of(const QString& url);
};

/// The page's true address, with the host stressed, since operators rely on it when they type passwords.
class AddressBar : public QLineEdit {
    Q_OBJECT

public:
    AddressBar();

    /// Leaves alone what the operator is typing.
    void setAddress(const QString& url);

signals:
    void entered(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void showAddress();

    AddressParts parts_;
};

} // namespace baton::ui
