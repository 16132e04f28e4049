#pragma once

#include <QByteArray>

#include <memory>

namespace baton {

/// Memory that one process writes, and that other processes of the same user can read. It has no name in any
/// file system, so nothing is left behind however they end.
class SharedMemory {
public:
    struct Address {
        int process = 0;
        int descriptor = -1;
        /// Tells this memory from whatever has the same numbers in another container or on another machine.
        QByteArray nonce;
    };

    /// Null if the system refuses. Only the pages that are used take up memory.
    static std::shared_ptr<SharedMemory> create(qsizetype bytes);
    /// Null unless the address leads to memory from `create`, of that size. It never opens any other file.
    static std::shared_ptr<const SharedMemory> open(const Address& address, qsizetype bytes);

    /// Use `create` or `open`.
    explicit SharedMemory(qsizetype bytes) : bytes_(bytes) {}
    ~SharedMemory();
    Q_DISABLE_COPY_MOVE(SharedMemory)

    /// Only for memory from `create`.
    const Address& address() const { return address_; }
    void* data() { return data_; }
    const void* data() const { return data_; }
    /// Sets all of it to zero, and gives its pages back to the system.
    void clear();

private:
    bool map(int protection);

    qsizetype bytes_;
    Address address_;
    void* data_ = nullptr;
};

} // namespace baton
