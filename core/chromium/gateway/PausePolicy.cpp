#include "core/chromium/gateway/PausePolicy.h"

#include "core/chromium/cdp/Envelope.h"
#include "core/json/Json.h"

#include <QHash>

namespace baton::gateway {
namespace {

enum class Kind {
    /// Any command that is not listed. These are held, because refusing an evaluation would break the
    /// document for Playwright and Puppeteer.
    Other,
    /// Without these, the operator's frames, workers, popups and requests hang.
    Flow,
    /// The commands that a client sends to set up each new target.
    Setup,
    /// If these were held, they would later act on a page that has changed.
    Action,
    DialogAnswer,
    Closing,
};

constexpr qsizetype mostSetups = 10000;

const QHash<QByteArrayView, Kind>& kinds() {
    static const auto table = [] {
        QHash<QByteArrayView, Kind> all;
        const auto add = [&](Kind kind, std::initializer_list<const char*> methods) {
            for (const char* method : methods)
                all.insert(method, kind);
        };
        add(Kind::Flow, {"Runtime.runIfWaitingForDebugger",
                         "Debugger.resume",
                         "Page.screencastFrameAck",
                         "Target.attachToTarget",
                         "Target.attachToBrowserTarget",
                         "Target.detachFromTarget",
                         "Target.setAutoAttach",
                         "Target.autoAttachRelated",
                         "Target.setDiscoverTargets",
                         "Target.getTargets",
                         "Target.getTargetInfo",
                         "Target.getBrowserContexts",
                         "Target.createBrowserContext",
                         "Browser.getVersion",
                         "Browser.getWindowForTarget",
                         "Browser.getWindowBounds",
                         "Fetch.continueRequest",
                         "Fetch.continueResponse",
                         "Fetch.continueWithAuth",
                         "Fetch.fulfillRequest",
                         "Fetch.failRequest",
                         "Network.continueInterceptedRequest"});
        add(Kind::Setup,
            {"Page.getFrameTree", "Page.setLifecycleEventsEnabled", "Page.createIsolatedWorld",
             "Page.addScriptToEvaluateOnNewDocument", "Page.setFontFamilies", "Page.setBypassCSP",
             "Page.setInterceptFileChooserDialog", "Runtime.addBinding", "Network.setCacheDisabled",
             "Network.setExtraHTTPHeaders", "Network.setUserAgentOverride", "Network.setBypassServiceWorker",
             "Network.emulateNetworkConditions", "Security.setIgnoreCertificateErrors",
             "Browser.setWindowBounds", "Browser.setDownloadBehavior"});
        add(Kind::Action,
            {"Page.navigate", "Page.reload", "Page.navigateToHistoryEntry", "Page.stopLoading"});
        add(Kind::DialogAnswer, {"Page.handleJavaScriptDialog"});
        add(Kind::Closing, {"Target.disposeBrowserContext", "Browser.close"});
        return all;
    }();
    return table;
}

Kind kindOf(QByteArrayView method) {
    if (method.startsWith("Input."))
        return Kind::Action;
    if (method.endsWith(".enable") || method.startsWith("Emulation.set"))
        return Kind::Setup;
    return kinds().value(method, Kind::Other);
}

/// A hash of the command that ignores the frame, window, world and folder that it names.
size_t fingerprint(QByteArrayView method, QByteArrayView params) {
    QJsonObject stable = cdp::Envelope{.params = params}.readParams();
    for (const auto* varying : {u"frameId", u"windowId", u"worldName", u"downloadPath"})
        stable.remove(varying);
    return qHashMulti(0, method, json::compact(stable));
}

} // namespace

void PausePolicy::learn(QByteArrayView method, QByteArrayView params) {
    if (kindOf(method) == Kind::Setup && knownSetup_.size() < mostSetups)
        knownSetup_.insert(fingerprint(method, params));
}

Ruling PausePolicy::judge(QByteArrayView method, QByteArrayView params, Pause pause, bool onNewTarget) const {
    if (pause == Pause::None)
        return Ruling::Pass;
    switch (kindOf(method)) {
    case Kind::Flow: return Ruling::Pass;
    case Kind::Setup:
        return onNewTarget || knownSetup_.contains(fingerprint(method, params)) ? Ruling::Pass : Ruling::Hold;
    // A script that was never told of the pause would fail on a refusal, instead of going on afterwards.
    case Kind::Action: return pause == Pause::Imposed ? Ruling::Hold : Ruling::Refuse;
    case Kind::DialogAnswer: return Ruling::Refuse;
    // Closing cancels the takeover, and an agent may not end one that a person started.
    case Kind::Closing: return pause == Pause::Imposed ? Ruling::Hold : Ruling::Pass;
    case Kind::Other: break;
    }
    return Ruling::Hold;
}

} // namespace baton::gateway
