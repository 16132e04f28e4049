#include "core/fido/Device.h"

#include "core/types/Time.h"

#include <QDeadlineTimer>
#include <QFile>

#include <list>
#include <thread>

namespace baton::fido {
namespace {

constexpr std::size_t mostKeys = 16;
constexpr Duration pollInterval = 50ms;
constexpr Duration openingTime = 2s;
// Keys give up by themselves after half a minute.
constexpr Duration touchTime = 60s;

} // namespace

QStringList pluggedIn() {
    fido_init(0);
    fido_dev_info_t* list = fido_dev_info_new(mostKeys);
    std::size_t found = 0;
    fido_dev_info_manifest(list, mostKeys, &found);
    QStringList paths;
    for (std::size_t i = 0; i < found; ++i)
        paths << QFile::decodeName(fido_dev_info_path(fido_dev_info_ptr(list, i)));
    fido_dev_info_free(&list, mostKeys);
    return paths;
}

QString chooseByTouch(const QStringList& paths, const std::stop_token& stop) {
    std::list<std::pair<QString, std::unique_ptr<Device>>> blinking;
    for (const QString& path : paths)
        if (auto key = std::make_unique<Device>(path, stop);
            key->status() == FIDO_OK && fido_dev_get_touch_begin(key->handle()) == FIDO_OK)
            blinking.emplace_back(path, std::move(key));

    QString chosen;
    const QDeadlineTimer deadline(touchTime);
    while (chosen.isEmpty() && !blinking.empty() && !stop.stop_requested() && !deadline.hasExpired()) {
        blinking.remove_if([&chosen](const auto& each) {
            int touched = 0;
            const int status =
                fido_dev_get_touch_status(each.second->handle(), &touched, pollInterval.count());
            if (touched != 0)
                chosen = each.first;
            return status != FIDO_OK || touched != 0;
        });
    }
    for (const auto& [path, key] : blinking)
        fido_dev_cancel(key->handle());
    return chosen;
}

Device::Device(QString path, std::stop_token stop) : path_(std::move(path)), stop_(std::move(stop)) {
    open();
}

Device::~Device() {
    fido_dev_close(handle_);
    fido_dev_free(&handle_);
}

void Device::open() {
    fido_dev_set_timeout(handle_, openingTime.count());
    status_ = fido_dev_open(handle_, QFile::encodeName(path_).constData());
    if (status_ == FIDO_OK && fido_dev_is_fido2(handle_))
        fido_dev_set_timeout(handle_, touchTime.count());
}

int Device::interruptibly(const std::function<int()>& call) {
    if (!fido_dev_is_fido2(handle_)) {
        // A U2F key knows no cancelling, so it is asked in short rounds.
        while (status_ == FIDO_OK && !stop_.stop_requested()) {
            if (const int status = call(); status != FIDO_ERR_RX)
                return status;
            fido_dev_close(handle_);
            open();
        }
        return status_ == FIDO_OK ? FIDO_ERR_KEEPALIVE_CANCEL : status_;
    }
    if (stop_.stop_requested())
        return FIDO_ERR_KEEPALIVE_CANCEL;
    // Again and again, because a key ignores a cancel that comes before its request.
    const std::jthread canceller([this](const std::stop_token& done) {
        for (; !done.stop_requested(); std::this_thread::sleep_for(pollInterval))
            if (stop_.stop_requested())
                fido_dev_cancel(handle_);
    });
    return call();
}

} // namespace baton::fido
