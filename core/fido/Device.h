#pragma once

#include <QStringList>

#include <fido.h>

#include <functional>
#include <memory>
#include <stop_token>

/// Security keys, through libfido2. Everything here blocks.
namespace baton::fido {

/// Frees what one of libfido2's `_new` functions made.
template <class T>
auto own(T* made, void (*release)(T**)) {
    const auto deleter = [release](T* each) { release(&each); };
    return std::unique_ptr<T, decltype(deleter)>(made, deleter);
}

inline QByteArray copyOf(const unsigned char* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), static_cast<qsizetype>(size)};
}

/// The paths of the keys that are plugged in. Listing does not make them blink.
QStringList pluggedIn();

/// Lets several keys blink, and gives the one that is touched. Empty if none is.
QString chooseByTouch(const QStringList& paths, const std::stop_token& stop);

/// An open key.
class Device {
public:
    Device(QString path, std::stop_token stop);
    ~Device();
    Q_DISABLE_COPY_MOVE(Device)

    /// `FIDO_OK`, or why it could not be opened.
    int status() const { return status_; }
    fido_dev_t* handle() const { return handle_; }

    /// Runs a call that may wait for a touch, until that comes or a stop is requested. Gives its status.
    int interruptibly(const std::function<int()>& call);

private:
    void open();

    QString path_;
    std::stop_token stop_;
    fido_dev_t* handle_ = fido_dev_new();
    int status_ = FIDO_OK;
};

} // namespace baton::fido
