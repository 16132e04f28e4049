#include "core/platform/Home.h"

#include "core/platform/Files.h"
#include "core/platform/Random.h"

#include <QDir>
#include <QStandardPaths>

namespace baton {

Home Home::fromEnvironment() {
    if (const QString chosen = qEnvironmentVariable("BATON_HOME"); !chosen.isEmpty())
        return Home(chosen);
    Home home(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/baton");
    home.config_ = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/baton";
    return home;
}

Home::Home(const QString& folder) : data_(QDir(folder).absolutePath()), config_(data_) {}

void Home::create() const {
    makePrivateFolder(data_);
    makePrivateFolder(data_ + "/logs");
}

QString Home::tag() const {
    return "baton-" + digest(QDir(data_).canonicalPath()).left(8);
}

} // namespace baton
