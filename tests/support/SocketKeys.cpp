// Preloaded into the console, it gives libfido2 the sockets of the folder SOFT_KEYS in place of USB devices.
// authenticator.js answers there.
#include <dlfcn.h>
#include <fido.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <filesystem>
#include <string>

namespace {

int descriptorOf(void* handle) {
    return *static_cast<int*>(handle);
}

void* openKey(const char* path) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    std::string(path).copy(address.sun_path, sizeof address.sun_path - 1);
    const int key = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(key, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0)
        return new int(key);
    close(key);
    return nullptr;
}

void closeKey(void* handle) {
    close(descriptorOf(handle));
    delete static_cast<int*>(handle);
}

int readReport(void* handle, unsigned char* report, size_t size, int patienceMs) {
    pollfd wanted{descriptorOf(handle), POLLIN, 0};
    return poll(&wanted, 1, patienceMs) == 1 && recv(wanted.fd, report, size, MSG_WAITALL) > 0
               ? static_cast<int>(size)
               : -1;
}

int writeReport(void* handle, const unsigned char* report, size_t size) {
    return static_cast<int>(send(descriptorOf(handle), report, size, MSG_NOSIGNAL));
}

const fido_dev_io_t overSockets{openKey, closeKey, readReport, writeReport};

} // namespace

int fido_dev_info_manifest(fido_dev_info_t* list, size_t /*room*/, size_t* found) {
    *found = 0;
    for (const auto& entry : std::filesystem::directory_iterator(getenv("SOFT_KEYS")))
        fido_dev_info_set(list, (*found)++, entry.path().c_str(), "Baton", "Test key", &overSockets, nullptr);
    return FIDO_OK;
}

int fido_dev_open(fido_dev_t* key, const char* path) {
    fido_dev_set_io_functions(key, &overSockets);
    return reinterpret_cast<decltype(&fido_dev_open)>(dlsym(RTLD_NEXT, "fido_dev_open"))(key, path);
}
