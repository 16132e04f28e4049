#pragma once

#include <QObject>

#include <functional>

/// This process, as the operating system sees it.
namespace baton::process {

/// Calls `stop` from the event loop on SIGINT, SIGTERM or SIGHUP. Call it once.
void onTermination(QObject* context, std::function<void()> stop);

/// Lets a server hold as many sockets as the system allows, and outlive a peer that hangs up.
void prepareToServe();

bool isRoot();
bool isRunning(int pid);
/// Whether standard output is a terminal.
bool hasTerminal();

/// Whether the environment names an X11 or Wayland display.
bool hasDisplay();

} // namespace baton::process
