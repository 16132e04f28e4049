#pragma once

#include "core/async/Task.h"
#include "core/protocol/Tools.h"
#include "ui/widgets/Tone.h"

#include <QFrame>
#include <QPointer>

class QFileDialog;
class QLabel;
class QProgressBar;
class QPushButton;

namespace baton::ui {

class FileFetcher;

/// One offered file, with its progress. Nothing is written until the operator has picked a place.
class FileRow : public QFrame {
    Q_OBJECT

public:
    explicit FileRow(FileFetcher& fetcher);

    void present(const protocol::OfferedFile& file);
    const protocol::OfferedFile& file() const { return file_; }
    QString name() const;
    bool hasFailed() const;
    /// Opens the save dialog. A file that is still coming is saved once it has come.
    void choosePlace();
    /// Closes the dialog, and drops what has been fetched.
    void stop();

signals:
    /// The file is saved or dismissed.
    void finished();
    void notice(baton::ui::Tone tone, const QString& text);

private:
    Task<> saveAs(QString path);
    void refresh();

    FileFetcher& fetcher_;
    protocol::OfferedFile file_;
    Deferred<> ready_;
    /// How many bytes have been fetched. Empty unless the file is being saved.
    std::optional<qint64> fetched_;
    QPointer<QFileDialog> dialog_;
    QLabel* name_;
    QLabel* state_;
    QProgressBar* progress_;
    QPushButton* save_;
    QPushButton* dismiss_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
