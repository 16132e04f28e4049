#include "ui/live/PageTools.h"

#include "core/platform/Files.h"
#include "core/types/Limits.h"
#include "ui/live/InspectorBridge.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QStandardPaths>

namespace baton::ui {

PageTools::~PageTools() {
    if (inspector_)
        inspector_->disconnect(this);
}

void PageTools::edit(protocol::EditAction action, bool byKey) {
    protocol::Edit command{action, byKey};
    if (const QMimeData* held =
            action == protocol::EditAction::Paste ? QGuiApplication::clipboard()->mimeData() : nullptr) {
        command.text = held->text();
        if (command.text.size() > limits::paste)
            return emit notice(
                Tone::Danger,
                tr("Nothing was pasted: the clipboard holds more than %L1 characters.").arg(limits::paste));
        if (const QString html = held->html(); html.size() + command.text.size() <= limits::paste)
            command.html = html;
        if (command.text.isEmpty() && held->hasImage())
            return emit notice(Tone::Warning,
                               tr("Baton pastes only text. Save the image, and upload it in the page."));
        if (command.text.isEmpty() && command.html.isEmpty())
            return;
    }
    attempt(sendEdit(command));
}

Task<> PageTools::sendEdit(protocol::Edit command) {
    const protocol::CopiedText copied = co_await link_.call(command);
    const bool copies =
        command.action == protocol::EditAction::Copy || command.action == protocol::EditAction::Cut;
    if (copies && !copied.text.isEmpty())
        QGuiApplication::clipboard()->setText(copied.text);
}

void PageTools::saveScreenshot() {
    attempt(fetchScreenshot());
}

Task<> PageTools::fetchScreenshot() {
    const protocol::ScreenshotPng png = co_await link_.call(protocol::Screenshot());
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::PicturesLocation) + "/Baton";
    const QString path = folder + QDateTime::currentDateTime().toString("/yyyy-MM-dd_HH-mm-ss-zzz'.png'");
    makePrivateFolder(folder);
    writePrivateFile(path, QByteArray::fromBase64(png.base64.toLatin1()));
    emit notice(
        Tone::Plain,
        tr("The screenshot is kept with the request, and saved as %1.").arg(QDir::toNativeSeparators(path)));
}

void PageTools::inspect() {
    attempt(openInspector());
}

Task<> PageTools::openInspector() {
    const protocol::InspectorPath inspector = co_await link_.call(protocol::Inspect());
    startInspector(inspector.path);
}

void PageTools::closeInspector() {
    if (QProcess* old = std::exchange(inspector_, nullptr)) {
        old->disconnect(this);
        old->closeWriteChannel();
    }
}

void PageTools::attempt(Task<> work) {
    tasks_.start(std::move(work),
                 [this](const Error& error) { emit notice(Tone::Danger, error.forPerson()); });
}

void PageTools::startInspector(const QString& path) {
    closeInspector();
    inspector_ = new QProcess(this);
    QUrl address = link_.url();
    address.setScheme("ws");
    address.setPath(path);
    if (link_.url().scheme() == u"https")
        address = (new InspectorBridge(link_.locator()(), path, inspector_))->url();
    inspector_->setStandardOutputFile(QProcess::nullDevice());
    inspector_->setStandardErrorFile(QProcess::nullDevice());
    connect(inspector_, &QProcess::finished, inspector_, &QObject::deleteLater);
    connect(inspector_, &QProcess::errorOccurred, this, [this] {
        emit notice(Tone::Danger, tr("%1 failed: %2.").arg(inspector_->program(), inspector_->errorString()));
    });
    // The ticket goes by the pipe, since other users can read a command line. The pipe's end ends the
    // program.
    inspector_->start(QCoreApplication::applicationDirPath() + "/baton-inspector", {"-"});
    inspector_->write(address.toEncoded() + '\n');
}

} // namespace baton::ui
