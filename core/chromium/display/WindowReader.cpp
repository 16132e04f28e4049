#include "core/chromium/display/WindowReader.h"

#include <sys/mman.h>
#include <unistd.h>
#include <xcb/composite.h>
#include <xcb/damage.h>
#include <xcb/shm.h>

#include <algorithm>

namespace baton::chromium {
namespace {

std::size_t pixelsIn(QSize size) {
    return static_cast<std::size_t>(size.width()) * size.height();
}

/// Attaches new memory to the server under the id `segment`.
std::shared_ptr<const quint32> shareMemory(xcb_connection_t* connection, quint32 segment, std::size_t bytes) {
    const int file = ::memfd_create("baton-window", MFD_CLOEXEC);
    void* memory = ::ftruncate(file, static_cast<off_t>(bytes)) == 0
                       ? ::mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        ::close(file);
        throw Error(ErrorCode::Unavailable, "The broker is out of memory.", "Try again later.");
    }
    // xcb closes the file.
    xcb_shm_attach_fd(connection, segment, file, 0);
    return {static_cast<const quint32*>(memory),
            [memory, bytes](const quint32*) { ::munmap(memory, bytes); }};
}

} // namespace

WindowReader::WindowReader(Display& display, Display::Window window, const QRect& area)
    : display_(&display), window_(window), area_(area), segment_(xcb_generate_id(display.connection())),
      pixmap_(xcb_generate_id(display.connection())), watch_(xcb_generate_id(display.connection())) {
    shared_ = shareMemory(display.connection(), segment_, pixelsIn(area.size()) * sizeof(quint32));
    // The window itself could be read only where it lies on the screen.
    xcb_composite_name_window_pixmap(display.connection(), window, pixmap_);
    xcb_damage_create(display.connection(), watch_, window, XCB_DAMAGE_REPORT_LEVEL_RAW_RECTANGLES);
    connect(&display, &Display::damaged, this, &WindowReader::noteDamage);
    noteDamage(window, area);
}

WindowReader::~WindowReader() {
    if (!display_)
        return;
    xcb_damage_destroy(display_->connection(), watch_);
    xcb_free_pixmap(display_->connection(), pixmap_);
    xcb_shm_detach(display_->connection(), segment_);
    display_->flush();
}

void WindowReader::noteDamage(Display::Window window, const QRect& damage) {
    if (window != window_)
        return;
    unread_ |= damage & area_;
    if (!isReading_)
        tasks_.start(readDamage());
    if (damage.top() < area_.top() && pixels_)
        emit changedAbove();
}

Task<> WindowReader::readDamage() {
    isReading_ = true;
    while (display_ && !unread_.isEmpty()) {
        const QRect read = std::exchange(unread_, {});
        const auto request = xcb_shm_get_image(display_->connection(), pixmap_, static_cast<qint16>(read.x()),
                                               static_cast<qint16>(read.y()), read.width(), read.height(),
                                               ~0U, XCB_IMAGE_FORMAT_Z_PIXMAP, segment_, 0);
        const bool succeeded = co_await display_->replyTo(request.sequence);
        if (!succeeded) {
            emit failed();
            co_return;
        }
        if (!pixels_)
            pixels_ = std::make_shared<page::Pixels>(pixelsIn(area_.size()));
        const QRect part = read.translated(-area_.topLeft());
        for (qsizetype row = 0; row < part.height(); ++row)
            std::copy_n(shared_.get() + row * part.width(), part.width(),
                        pixels_->data() + (part.y() + row) * area_.width() + part.x());
        emit changed(part);
    }
    isReading_ = false;
}

} // namespace baton::chromium
