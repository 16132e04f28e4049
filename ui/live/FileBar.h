#pragma once

#include "core/protocol/Tools.h"
#include "ui/widgets/Tone.h"

#include <QScrollArea>
#include <QSet>

namespace baton::ui {

class FileFetcher;
class FileRow;

/// Above the page: the offered files that the operator has neither saved nor dismissed.
class FileBar : public QScrollArea {
    Q_OBJECT

public:
    /// `view` gets the focus from a row that goes.
    FileBar(FileFetcher& fetcher, QWidget* view);

    /// Adds the file or updates it. Null if it has been saved or dismissed, or there is no room.
    FileRow* present(const protocol::OfferedFile& file);
    bool knows(const QString& id) const { return seen_.contains(id); }
    /// The files stay while the operator looks at another request, but are not shown there.
    void setInUse(bool inUse);
    /// Forgets every file, and stops what is being saved.
    void clear();

signals:
    /// The names of the files that would be lost with control.
    void unsavedChanged(const QStringList& names);
    void notice(baton::ui::Tone tone, const QString& text);

private:
    FileRow* addRow();
    void remove(FileRow* row);
    void refresh();

    FileFetcher& fetcher_;
    QWidget* view_;
    QList<FileRow*> rows_;
    QSet<QString> seen_;
    QStringList unsaved_;
    bool inUse_ = false;
};

} // namespace baton::ui
