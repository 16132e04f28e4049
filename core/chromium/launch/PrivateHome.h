#pragma once

#include <QDir>
#include <QProcessEnvironment>

namespace baton::chromium {

/// Gives a started browser a home in its temporary folder, and points `environment` there. The browser then
/// has none of the user's client certificates, and no page can make it start a program. It keeps the user's
/// fonts and certificate authorities. False if the folder cannot be written.
bool makePrivateHome(const QDir& folder, QProcessEnvironment& environment);

/// Whether the browser of that folder drops a link to an application, without showing a dialog for it. It
/// cannot if the file system forbids running programs.
bool dropsAppLinks(const QDir& folder);

} // namespace baton::chromium
