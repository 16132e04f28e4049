#include "ui/live/FileBar.h"

#include "ui/live/FileRow.h"
#include "ui/widgets/BoxLayout.h"

#include <QPushButton>

namespace baton::ui {
namespace {

constexpr qsizetype shownFiles = 3;
constexpr qsizetype mostFiles = 100;

} // namespace

FileBar::FileBar(FileFetcher& fetcher, QWidget* view) : fetcher_(fetcher), view_(view) {
    setObjectName("fileBar");
    setAccessibleName(tr("Downloads"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* list = new QWidget;
    layOut(list, Qt::Vertical, {}, 0, {});
    setWidget(list);
    setWidgetResizable(true);
    hide();
}

FileRow* FileBar::present(const protocol::OfferedFile& file) {
    const auto found =
        std::ranges::find(std::as_const(rows_), file.id, [](const FileRow* row) { return row->file().id; });
    FileRow* row = found != rows_.cend() ? *found : knows(file.id) ? nullptr : addRow();
    if (!row)
        return nullptr;
    seen_.insert(file.id);
    row->present(file);
    refresh();
    return row;
}

void FileBar::setInUse(bool inUse) {
    inUse_ = inUse;
    refresh();
}

void FileBar::clear() {
    while (!rows_.isEmpty())
        remove(rows_.last());
    seen_.clear();
}

FileRow* FileBar::addRow() {
    if (rows_.size() >= mostFiles) {
        emit notice(
            Tone::Warning,
            tr("The page offers more files than fit here. Save or dismiss some, then download again."));
        return nullptr;
    }
    auto* row = new FileRow(fetcher_);
    connect(row, &FileRow::notice, this, &FileBar::notice);
    // Removing cancels the row's work, so it must not happen inside that work.
    connect(
        row, &FileRow::finished, this, [this, guard = QPointer(row)] { remove(guard); },
        Qt::QueuedConnection);
    widget()->layout()->addWidget(row);
    row->show();
    rows_ << row;
    // Tab reaches them after the toolbar, as the eye does, and not at the end of the window.
    QWidget* last = this;
    while ((last->focusPolicy() & Qt::TabFocus) == 0 || isAncestorOf(last))
        last = last->previousInFocusChain();
    for (QPushButton* button : widget()->findChildren<QPushButton*>(QRegularExpression("File$")))
        setTabOrder(std::exchange(last, button), button);
    return row;
}

void FileBar::remove(FileRow* row) {
    if (!rows_.removeOne(row))
        return;
    if (row->isAncestorOf(window()->focusWidget()))
        view_->setFocus();
    row->stop();
    row->hide();
    row->deleteLater();
    refresh();
}

void FileBar::refresh() {
    if (!rows_.isEmpty())
        setFixedHeight(std::min(rows_.size(), shownFiles) * rows_.first()->minimumHeight());
    setVisible(inUse_ && !rows_.isEmpty());
    QStringList names;
    for (const FileRow* row : std::as_const(rows_))
        if (!row->hasFailed())
            names << row->name();
    if (std::exchange(unsaved_, names) != names)
        emit unsavedChanged(names);
}

} // namespace baton::ui
