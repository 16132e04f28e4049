#include "ui/live/LivePane.h"

namespace baton::ui {

using protocol::Direction;
using protocol::Trouble;

LivePane::LivePane(client::BrokerLink& link) : link_(link) {
    actualSize_->setCheckable(true);
    actualSize_->setToolTip(tr("Show the page at its actual size"));
    fold_->setCheckable(true);
    auto* toolbar = new QWidget;
    layOut(toolbar, Qt::Horizontal, {6, 6, 6, 6}, 3,
           {back_, forward_, reload_, address_, actualSize_, fold_});
    layOut(this, Qt::Vertical, {}, 0, {toolbar, view_});
    patience_.setSingleShot(true);
    patience_.setInterval(3s);
    wireControls();
    wirePictures();
    refresh();
}

void LivePane::setSubject(const protocol::Subject& subject) {
    if (std::exchange(subject_, subject) == subject)
        return;
    page_ = {};
    showPicture({});
    watch();
}

void LivePane::setInteractive(bool interactive) {
    interactive_ = interactive;
    refresh();
}

void LivePane::navigate(Direction direction, const QString& url) {
    if (!interactive_)
        return;
    link_.send(protocol::Navigate{direction, url});
    view_->setFocus();
}

void LivePane::toggleFocus(QWidget* outside) {
    if (isVisible() && !view_->hasFocus())
        view_->setFocus();
    else if (outside->isVisible())
        outside->setFocus();
    else
        focusAddress();
}

void LivePane::focusAddress() {
    if (!isVisible())
        return;
    address_->setFocus();
    address_->selectAll();
}

QString LivePane::describePicture() const {
    const Rendered& picture = view_->picture();
    if (picture.image.isNull())
        return {};
    const int percent = qRound(100 * view_->mapping().area().width() / picture.pageSize.width());
    const QString size = QString("%1 × %2").arg(picture.pageSize.width()).arg(picture.pageSize.height());
    return percent == 100 ? tr("%1, actual size").arg(size) : tr("%1, fitted at %2%").arg(size).arg(percent);
}

void LivePane::showEvent(QShowEvent* /*event*/) {
    onScreen_ = true;
    watch();
}

void LivePane::hideEvent(QHideEvent* /*event*/) {
    // Also comes when the window is minimised, though the widget then still counts as visible.
    onScreen_ = false;
    showPicture({});
    watch();
}

void LivePane::wireControls() {
    connect(back_, &QPushButton::clicked, this, [this] { navigate(Direction::Back); });
    connect(forward_, &QPushButton::clicked, this, [this] { navigate(Direction::Forward); });
    connect(reload_, &QPushButton::clicked, this, [this] { navigate(Direction::Reload); });
    connect(address_, &AddressBar::entered, this,
            [this](const QString& text) { navigate(Direction::Url, text); });
    connect(actualSize_, &QPushButton::toggled, this,
            [this](bool on) { view_->setZoom(on ? Zoom::ActualSize : Zoom::Fitted); });
    connect(fold_, &QPushButton::toggled, this, &LivePane::foldToggled);
    connect(view_, &LiveView::refused, this, &LivePane::refused);
    connect(view_, &LiveView::input, this, [this](const protocol::Input& input) {
        std::visit([this](const auto& event) { link_.send(event); }, input);
    });
}

void LivePane::wirePictures() {
    connect(&link_, &client::BrokerLink::connectionChanged, this, &LivePane::watch);
    connect(&patience_, &QTimer::timeout, this, &LivePane::refresh);
    connect(&link_, &client::BrokerLink::pageChanged, this, [this](const protocol::PageState& state) {
        if (state.view != viewNumber_)
            return;
        page_ = state;
        refresh();
    });
    connect(&link_, &client::BrokerLink::frame, this, [this](const protocol::Frame& frame) {
        if (frame.view == viewNumber_)
            decoder_.submit(frame);
    });
    connect(&decoder_, &FrameDecoder::decoded, this,
            [this](int view) { link_.send(protocol::FrameDone{view}); });
    connect(&decoder_, &FrameDecoder::rendered, this, [this](const Rendered& picture) {
        if (picture.view == viewNumber_)
            showPicture(picture);
    });
    connect(view_, &LiveView::viewportChanged, this, [this](const Viewport& viewport) {
        decoder_.setViewport(viewport);
        emit pictureChanged();
    });
}

void LivePane::watch() {
    if (onScreen_ && link_.isConnected() && subject_ != protocol::Subject()) {
        viewNumber_ = link_.watch(subject_);
        patience_.start();
    } else if (viewNumber_ != 0) {
        // The console has one view, and another pane may have taken it by now.
        if (std::exchange(viewNumber_, 0) == link_.currentView())
            link_.watch({});
        decoder_.clear();
    }
    refresh();
}

void LivePane::showPicture(const Rendered& picture) {
    const bool hadNone = view_->picture().image.isNull();
    view_->setPicture(picture);
    if (hadNone)
        refresh();
}

void LivePane::refresh() {
    const bool usable = interactive_ && link_.isConnected();
    back_->setEnabled(usable && page_.canGoBack);
    forward_->setEnabled(usable && page_.canGoForward);
    reload_->setEnabled(usable);
    address_->setReadOnly(!usable);
    address_->setAddress(page_.url);
    view_->setInteractive(usable);
    view_->setVeil(veilText());
}

QString LivePane::veilText() const {
    if (!link_.isConnected())
        return tr("The connection to the broker is lost, so this picture is not live. Reconnecting…") + '\n' +
               link_.problem();
    const QString remedy =
        '\n' + (interactive_ ? tr("Press Ctrl+R to reload it.") : tr("Take control to reload it."));
    switch (page_.trouble) {
    case Trouble::Crashed: return tr("This tab has crashed.") + remedy;
    case Trouble::Dialog: return tr("The page is waiting on a dialog that Baton cannot show.") + remedy;
    case Trouble::Unresponsive: return tr("The page is not responding.") + remedy;
    case Trouble::Closed: return tr("This page has been closed.");
    case Trouble::Detached:
        return tr("The broker has restarted and is not attached to this browser yet.\n"
                  "If the browser needs credentials, its agent must ask again.");
    case Trouble::None: break;
    }
    const bool isOverdue = viewNumber_ != 0 && view_->picture().image.isNull() && !patience_.isActive();
    return isOverdue ? tr("The page has sent no picture. It may be busy, or waiting on a dialog.") + remedy
                     : QString();
}

} // namespace baton::ui
