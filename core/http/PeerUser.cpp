#include "core/http/PeerUser.h"

#include <QAbstractSocket>
#include <QHostAddress>
#include <QScopeGuard>
#include <QtEndian>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>

namespace baton::http {
namespace {

template <class Body>
struct Packet {
    nlmsghdr header{};
    Body body{};
};

} // namespace

std::optional<uint> peerUserOf(const QAbstractSocket& socket) {
    // The kernel finds an IPv4 socket by the IPv6 form of its address too.
    Packet<inet_diag_req_v2> question;
    question.header = {
        .nlmsg_len = sizeof question, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
    question.body = {.sdiag_family = AF_INET6, .sdiag_protocol = IPPROTO_TCP};
    inet_diag_sockid& theirs = question.body.id;
    theirs.idiag_sport = qToBigEndian(socket.peerPort());
    theirs.idiag_dport = qToBigEndian(socket.localPort());
    std::memcpy(theirs.idiag_src, socket.peerAddress().toIPv6Address().c, sizeof theirs.idiag_src);
    std::memcpy(theirs.idiag_dst, socket.localAddress().toIPv6Address().c, sizeof theirs.idiag_dst);
    std::ranges::fill(theirs.idiag_cookie, INET_DIAG_NOCOOKIE);

    const int kernel = ::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return std::nullopt;
    const auto closing = qScopeGuard([kernel] { ::close(kernel); });
    Packet<inet_diag_msg> answer;
    if (::send(kernel, &question, sizeof question, 0) < 0 ||
        std::cmp_less(::recv(kernel, &answer, sizeof answer, 0), sizeof answer) ||
        answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
        return std::nullopt;
    // A socket that its program has closed has no inode, and counts as root's. For want of the connection,
    // the kernel may also give a socket that listens on its port.
    if (answer.body.idiag_inode == 0 || answer.body.id.idiag_dport != theirs.idiag_dport)
        return std::nullopt;
    return answer.body.idiag_uid;
}

} // namespace baton::http
