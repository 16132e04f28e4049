#include "ui/live/BrowserControls.h"

#include "core/client/BrokerLink.h"
#include "ui/keys/Keymap.h"
#include "ui/live/FileBar.h"
#include "ui/live/FindBar.h"
#include "ui/live/LiveView.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/ProgressLine.h"

namespace baton::ui {

using protocol::FilePurpose;

BrowserControls::BrowserControls(client::BrokerLink& link, LiveView* view, QWidget* pane)
    : link_(link), findBar_(new FindBar(view, pane)), zoom_(makeButton("zoom", {})), hover_(view),
      handovers_(link, view) {
    connect(zoom_, &QPushButton::clicked, this, [this, view] {
        view->setFocus();
        zoom(protocol::ZoomStep::Reset);
    });
    connect(findBar_, &FindBar::wanted, this, [this](const protocol::FindText& search) { use(search); });
    connect(view, &LiveView::input, &handovers_, &Handovers::noteInput);
    connect(&handovers_, &Handovers::notice, this, &BrowserControls::notice);
    connect(&handovers_.bar(), &FileBar::unsavedChanged, this, &BrowserControls::unsavedFilesChanged);
    connect(&Keymap::instance(), &Keymap::changed, this, &BrowserControls::refresh);
    connect(&link, &client::BrokerLink::hinted, this, &BrowserControls::follow);
    connect(&link, &client::BrokerLink::pageChanged, this, &BrowserControls::followPage);
    connect(&link, &client::BrokerLink::handedOver, this, [this](const protocol::Handover& handover) {
        if (inControl_ && firstView_ && handover.view >= *firstView_)
            handovers_.receive(handover);
    });
    refresh();
}

QWidget* BrowserControls::findBar() const {
    return findBar_;
}

QWidget* BrowserControls::fileBar() {
    return &handovers_.bar();
}

QWidget* BrowserControls::zoomButton() const {
    return zoom_;
}

void BrowserControls::setView(const protocol::Subject& subject, int view) {
    const bool isAnother = std::exchange(subject_, subject).takeover != subject.takeover;
    if (isAnother)
        firstView_.reset();
    if (isAnother || view == 0)
        handovers_.forgetActions();
    if (!firstView_ && view != 0)
        firstView_ = view;
    view_ = view;
    hover_.clear();
    findBar_->setMatches({});
    refresh();
}

void BrowserControls::setInControl(bool inControl) {
    if (std::exchange(inControl_, inControl) == inControl)
        return;
    if (!inControl) {
        findBar_->putAway();
        hover_.clear();
        handovers_.forgetActions();
    }
    refresh();
}

void BrowserControls::endControl() {
    zooms_.clear();
    findBar_->forget();
    handovers_.endControl();
    refresh();
}

void BrowserControls::find() {
    if (inControl_)
        findBar_->open();
}

void BrowserControls::zoom(protocol::ZoomStep step) {
    use(protocol::ZoomPage{step});
}

void BrowserControls::print() {
    expectPdf();
    use(protocol::PrintPage());
}

void BrowserControls::expectPdf() {
    handovers_.expect(FilePurpose::Print);
}

void BrowserControls::openTab(const QString& url) {
    use(protocol::OpenTab{url});
}

void BrowserControls::takeImage(bool forClipboard) {
    handovers_.expect(forClipboard ? FilePurpose::Clipboard : FilePurpose::Image);
    use(protocol::TakeImage{forClipboard});
}

void BrowserControls::follow(const protocol::Hint& hint) {
    if (hint.view != view_ || !inControl_)
        return;
    hover_.follow(hint);
    if (hint.matches)
        findBar_->setMatches(hint.matches);
    if (hint.zoom) {
        zooms_.insert(subject_.page, *hint.zoom);
        refresh();
    }
}

void BrowserControls::followPage(const protocol::PageState& page) {
    if (page.view == view_ && std::exchange(url_, page.url) != page.url)
        findBar_->setMatches({});
}

void BrowserControls::refresh() {
    const int percent = zooms_.value(subject_.page, 100);
    zoom_->setText(tr("%1%").arg(percent));
    zoom_->setToolTip(
        tr("Zoomed to %1%. Reset the zoom (%2)").arg(percent).arg(keyName(Shortcut::ZoomReset)));
    zoom_->setAccessibleName(zoom_->toolTip());
    zoom_->setVisible(inControl_ && percent != 100);
    handovers_.bar().setInUse(inControl_);
    handovers_.fetcher().setReachable(inControl_ && view_ != 0);
}

void BrowserControls::use(const protocol::Command& command) {
    if (inControl_)
        tasks_.start(send(command));
}

Task<> BrowserControls::send(protocol::Command command) {
    std::optional<ProgressEntry> waiting;
    if (std::holds_alternative<protocol::PrintPage>(command))
        waiting.emplace(tr("Making the PDF…"));
    try {
        co_await link_.call(command);
    } catch (const Error& error) {
        if (inControl_)
            emit notice(Tone::Danger, error.forPerson());
    }
}

} // namespace baton::ui
