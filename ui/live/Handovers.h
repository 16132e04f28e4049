#pragma once

#include "core/async/Task.h"
#include "core/protocol/Input.h"
#include "core/protocol/Tools.h"
#include "ui/live/FileFetcher.h"
#include "ui/widgets/Tone.h"

#include <QDeadlineTimer>
#include <QObject>

#include <map>

class QWidget;

namespace baton::ui {

class FileBar;

/// Takes in what a page has for this computer: a copied text, a download, a PDF or an image. Whatever the
/// broker sends, the clipboard changes and a dialog opens only just after the operator has acted.
class Handovers : public QObject {
    Q_OBJECT

public:
    /// The caller gives the bar a parent.
    Handovers(client::BrokerLink& link, QWidget* view);

    FileBar& bar() { return *bar_; }
    FileFetcher& fetcher() { return fetcher_; }
    void receive(const protocol::Handover& handover);
    void noteInput(const protocol::Input& input);
    /// The operator has asked for one file of this purpose.
    void expect(protocol::FilePurpose purpose);
    /// What the operator has done so far entitles no page to anything.
    void forgetActions();
    void endControl();

signals:
    void notice(baton::ui::Tone tone, const QString& text);

private:
    void copy(const protocol::Clip& clip);
    void offer(const protocol::OfferedFile& file);
    Task<> copyImage(protocol::OfferedFile file);
    /// True once for each `expect`.
    bool takeExpected(protocol::FilePurpose purpose);

    FileFetcher fetcher_;
    FileBar* bar_;
    /// Runs from the operator's last click or key in the page.
    QDeadlineTimer mayCopy_;
    std::map<protocol::FilePurpose, QDeadlineTimer> expected_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
