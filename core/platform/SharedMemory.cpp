#include "core/platform/SharedMemory.h"

#include "core/platform/Random.h"

#include <QScopeGuard>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <utility>

namespace baton {
namespace {

/// A reader would crash if the memory shrank under it.
constexpr int fixedSize = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

std::string memoryName(const QByteArray& nonce) {
    return "baton-" + nonce.toHex().toStdString();
}

std::string descriptorPath(const std::string& process, int descriptor) {
    return "/proc/" + process + "/fd/" + std::to_string(descriptor);
}

/// The limit applies to memory as well, and passing it ends the process.
bool fitsFileLimit(qsizetype bytes) {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && std::cmp_less_equal(bytes, limit.rlim_cur);
}

} // namespace

std::shared_ptr<SharedMemory> SharedMemory::create(qsizetype bytes) {
    const auto memory = std::make_shared<SharedMemory>(bytes);
    const QByteArray nonce = randomBytes(16);
    const int file = ::memfd_create(memoryName(nonce).c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING);
    memory->address_ = {::getpid(), file, nonce};
    const bool isReady = file >= 0 && fitsFileLimit(bytes) && ::ftruncate(file, bytes) == 0 &&
                         ::fchmod(file, S_IRUSR) == 0 && ::fcntl(file, F_ADD_SEALS, fixedSize) == 0 &&
                         memory->map(PROT_READ | PROT_WRITE);
    return isReady ? memory : nullptr;
}

std::shared_ptr<const SharedMemory> SharedMemory::open(const Address& address, qsizetype bytes) {
    // O_PATH pins the file without opening it, which for a device or a pipe would have effects.
    const int pinned = ::open(descriptorPath(std::to_string(address.process), address.descriptor).c_str(),
                              O_PATH | O_CLOEXEC);
    if (pinned < 0)
        return nullptr;
    const auto unpin = qScopeGuard([pinned] { ::close(pinned); });
    const std::string path = descriptorPath("self", pinned);
    std::error_code ignored;
    if (std::filesystem::read_symlink(path, ignored) != "/memfd:" + memoryName(address.nonce) + " (deleted)")
        return nullptr;

    const auto memory = std::make_shared<SharedMemory>(bytes);
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    memory->address_.descriptor = file;
    const int seals = ::fcntl(file, F_GET_SEALS);
    const bool isReady = seals >= 0 && (seals & fixedSize) == fixedSize &&
                         ::lseek(file, 0, SEEK_END) == bytes && memory->map(PROT_READ);
    return isReady ? memory : nullptr;
}

SharedMemory::~SharedMemory() {
    if (data_)
        ::munmap(data_, bytes_);
    if (address_.descriptor >= 0)
        ::close(address_.descriptor);
}

void SharedMemory::clear() {
    ::madvise(data_, bytes_, MADV_REMOVE);
}

bool SharedMemory::map(int protection) {
    void* start = ::mmap(nullptr, bytes_, protection, MAP_SHARED, address_.descriptor, 0);
    if (start != MAP_FAILED)
        data_ = start;
    return data_ != nullptr;
}

} // namespace baton
