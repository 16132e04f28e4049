#include "ui/live/Handovers.h"

#include "core/types/Time.h"
#include "ui/live/FileBar.h"
#include "ui/live/FileRow.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QImageReader>
#include <QMimeData>

namespace baton::ui {
namespace {

/// A browser lets a page copy for five seconds after a click. The sixth is for the way here.
constexpr Duration copyTime = 6s;
constexpr Duration offerTime = 60s;

/// A modifier alone is not one: it may be the Alt of Alt+Tab.
bool isClickOrKey(const protocol::Input& input) {
    static const QStringList modifiers{"Shift", "Control", "Alt", "AltGraph", "Meta"};
    if (const auto* key = std::get_if<protocol::Key>(&input))
        return key->down && !modifiers.contains(key->key);
    const auto* mouse = std::get_if<protocol::Mouse>(&input);
    return mouse && mouse->action != protocol::MouseAction::Move;
}

/// Reads only bitmaps, because an SVG can draw this computer's files into itself.
QImage readBitmap(QByteArray bytes) {
    static const QByteArrayList formats{"png", "jpeg", "gif", "webp", "bmp", "ico"};
    for (const QByteArray& format : formats) {
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, format);
        reader.setAutoDetectImageFormat(false);
        if (reader.canRead())
            return reader.read();
    }
    return {};
}

} // namespace

using protocol::FilePurpose;

Handovers::Handovers(client::BrokerLink& link, QWidget* view)
    : fetcher_(link), bar_(new FileBar(fetcher_, view)) {
    connect(bar_, &FileBar::notice, this, &Handovers::notice);
}

void Handovers::receive(const protocol::Handover& handover) {
    if (handover.copied)
        copy(*handover.copied);
    if (handover.file)
        offer(*handover.file);
}

void Handovers::noteInput(const protocol::Input& input) {
    if (!isClickOrKey(input))
        return;
    mayCopy_.setRemainingTime(copyTime);
    // The operator has gone on working, and a dialog would take their keys. The bar still offers the file.
    expected_.erase(FilePurpose::Print);
    expected_.erase(FilePurpose::Image);
}

void Handovers::expect(FilePurpose purpose) {
    expected_[purpose].setRemainingTime(offerTime);
}

void Handovers::forgetActions() {
    mayCopy_ = {};
    expected_.clear();
    tasks_.cancelAll();
}

void Handovers::endControl() {
    forgetActions();
    bar_->clear();
}

void Handovers::copy(const protocol::Clip& clip) {
    if (mayCopy_.hasExpired() || (clip.text.isEmpty() && clip.html.isEmpty()))
        return;
    auto* data = new QMimeData;
    if (!clip.text.isEmpty())
        data->setText(clip.text);
    if (!clip.html.isEmpty())
        data->setHtml(clip.html);
    QGuiApplication::clipboard()->setMimeData(data);
    emit notice(Tone::Plain, tr("The page has copied text to your clipboard."));
}

void Handovers::offer(const protocol::OfferedFile& file) {
    if (file.purpose == FilePurpose::Clipboard) {
        if (file.state != protocol::FileState::Coming && takeExpected(file.purpose))
            tasks_.start(copyImage(file));
        return;
    }
    const bool isNew = !bar_->knows(file.id);
    FileRow* row = bar_->present(file);
    if (row && isNew && takeExpected(file.purpose))
        row->choosePlace();
}

Task<> Handovers::copyImage(protocol::OfferedFile file) {
    QString problem = file.problem.translated();
    QImage image;
    try {
        if (file.state == protocol::FileState::Ready && problem.isEmpty()) {
            const QByteArray bytes = co_await fetcher_.load(file);
            image = readBitmap(bytes);
            problem = tr("This console cannot read its format. Save it instead.");
        }
    } catch (const Error& error) {
        problem = error.forPerson();
    }
    if (image.isNull()) {
        emit notice(Tone::Danger, tr("The image was not copied.") + ' ' + problem);
        co_return;
    }
    QGuiApplication::clipboard()->setImage(image);
    emit notice(Tone::Plain, tr("The image is on your clipboard."));
}

bool Handovers::takeExpected(FilePurpose purpose) {
    const auto asked = expected_.extract(purpose);
    return !asked.empty() && !asked.mapped().hasExpired();
}

} // namespace baton::ui
