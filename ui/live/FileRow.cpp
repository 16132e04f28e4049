#include "ui/live/FileRow.h"

#include "ui/live/FileFetcher.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Labels.h"

#include <QFileDialog>
#include <QProgressBar>
#include <QStandardPaths>

namespace baton::ui {
namespace {

constexpr int progressSteps = 1000;

QString describeSize(double bytes) {
    return QLocale().formattedDataSize(static_cast<qint64>(std::clamp(bytes, 0.0, 1e18)), 1,
                                       QLocale::DataSizeSIFormat);
}

/// Where the last file was saved, or at first the folder for downloads.
QString& usualFolder() {
    static QString folder = QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
    if (!QFileInfo(folder).isDir())
        folder = QDir::homePath();
    return folder;
}

} // namespace

FileRow::FileRow(FileFetcher& fetcher)
    : fetcher_(fetcher), name_(new ElidedLabel(Qt::ElideMiddle)), state_(new ElidedLabel),
      progress_(new QProgressBar), save_(makeButton("saveFile", {})),
      dismiss_(makeIconButton("close", tr("Dismiss"))) {
    setObjectName("fileRow");
    name_->setObjectName("fileName");
    name_->setProperty("look", "strong");
    name_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    name_->setMinimumWidth(1);
    name_->setMaximumWidth(220);
    name_->setContentsMargins(0, 0, 2, 0);
    state_->setObjectName("fileState");
    progress_->setObjectName("fileProgress");
    progress_->setTextVisible(false);
    progress_->setFixedSize(70, 6);
    dismiss_->setObjectName("dismissFile");
    setFixedHeight(fontMetrics().height() + 26);
    layOut(this, Qt::Horizontal, {14, 0, 6, 0}, 8, {name_, state_, progress_, save_, dismiss_})
        ->setStretch(1, 1);
    connect(save_, &QPushButton::clicked, this, [this] { fetched_ ? stop() : choosePlace(); });
    connect(dismiss_, &QPushButton::clicked, this, &FileRow::finished);
}

void FileRow::present(const protocol::OfferedFile& file) {
    const bool hadFailed = hasFailed();
    file_ = file;
    if (hasFailed() && !hadFailed) {
        stop();
        emit notice(Tone::Danger, tr("“%1” cannot be saved.").arg(name()) + ' ' + file.problem.translated());
    }
    refresh();
    if (file.state == protocol::FileState::Ready && !hasFailed() && !ready_.isSettled()) {
        announce(name_);
        ready_.resolve();
    }
}

QString FileRow::name() const {
    return safeFileName(file_.name);
}

bool FileRow::hasFailed() const {
    return file_.state == protocol::FileState::Failed || !file_.problem.isEmpty();
}

void FileRow::choosePlace() {
    if (dialog_ || hasFailed())
        return;
    dialog_ = new QFileDialog(this, tr("Save on this computer"), usualFolder());
    dialog_->setAttribute(Qt::WA_DeleteOnClose);
    dialog_->setAcceptMode(QFileDialog::AcceptSave);
    dialog_->selectFile(name());
    connect(dialog_, &QFileDialog::fileSelected, this, [this](const QString& path) {
        usualFolder() = QFileInfo(path).path();
        tasks_.start(saveAs(path));
    });
    // A PDF or an image can be asked for again, and a download perhaps not.
    if (file_.purpose != protocol::FilePurpose::Download)
        connect(dialog_, &QDialog::rejected, this, &FileRow::finished);
    dialog_->open();
}

void FileRow::stop() {
    if (QFileDialog* open = std::exchange(dialog_, nullptr)) {
        open->disconnect(this);
        open->reject();
    }
    tasks_.cancelAll();
    fetched_.reset();
    refresh();
}

Task<> FileRow::saveAs(QString path) {
    const FileFetcher::Progress progress = [this](qint64 bytes) {
        fetched_ = bytes;
        refresh();
    };
    progress(0);
    co_await ready_;
    try {
        co_await fetcher_.save(file_, path, progress);
    } catch (const Error& error) {
        fetched_.reset();
        refresh();
        emit notice(Tone::Danger, tr("“%1” was not saved.").arg(name()) + ' ' + error.forPerson());
        co_return;
    }
    emit notice(Tone::Plain, tr("Saved as %1.").arg(QDir::toNativeSeparators(path)));
    emit finished();
}

void FileRow::refresh() {
    const bool isComing = file_.state == protocol::FileState::Coming;
    const double done = isComing ? file_.received : fetched_.value_or(0);
    const double size = isComing ? file_.size : std::max(file_.size, file_.received);
    const QString amount =
        size > 0 ? tr("%1 of %2").arg(describeSize(done), describeSize(size)) : describeSize(done);
    if (hasFailed())
        state_->setText(file_.problem.isEmpty() ? tr("The download failed.") : file_.problem.translated());
    else if (isComing)
        state_->setText(amount);
    else
        state_->setText(fetched_ ? tr("Saving: %1").arg(amount)
                                 : tr("%1, not saved yet").arg(describeSize(size)));
    name_->setText(name());
    for (QLabel* label : {name_, state_})
        label->setToolTip(plainTooltip(label->text()));
    for (QWidget* part : QWidgetList{this, state_})
        setTone(part, hasFailed() ? Tone::Danger : Tone::Plain);
    progress_->setVisible(!hasFailed() && (isComing || fetched_));
    progress_->setAccessibleName(name_->text());
    progress_->setRange(0, size > 0 ? progressSteps : 0);
    progress_->setValue(size > 0 ? qRound(progressSteps * std::clamp(done / size, 0.0, 1.0)) : 0);
    save_->setVisible(!hasFailed());
    save_->setText(fetched_ ? tr("Stop") : tr("Save…"));
    save_->setAccessibleName((fetched_ ? tr("Stop saving %1") : tr("Save %1")).arg(name_->text()));
    dismiss_->setAccessibleName(tr("Dismiss %1").arg(name_->text()));
}

} // namespace baton::ui
