#include "core/notify/Secrets.h"

#include "core/platform/Log.h"

namespace baton::notify {

Task<> Secrets::keep(const QString& name, const QString& value) {
    // A secret goes into a header or a URL, where a line break would do harm.
    if (log::oneLine(value.trimmed()) != value.trimmed())
        throw Error::invalid("value", "must be on one line");
    return files_.update(name, [bytes = value.trimmed().toUtf8()](vault::Content& content) {
        content.parts = {bytes};
        return true;
    });
}

Task<> Secrets::forget(const QString& name) {
    if (!files_.contains(name))
        throw Error(ErrorCode::NotFound, "There is no such secret.");
    return files_.remove(name);
}

Task<QString> Secrets::of(Channel channel) {
    if (files_.contains(channel.secret)) {
        const vault::Content content = co_await files_.read(channel.secret);
        co_return QString::fromUtf8(content.parts.value(0));
    }
    const QString given = log::oneLine(qEnvironmentVariable(qPrintable(channel.secretVariable))).trimmed();
    if (given.isEmpty())
        throw Error(ErrorCode::NotFound, "It has no secret.",
                    Message("Enter one in the console's settings, or with \"batonctl notify secret %1\".")
                        .arg(channel.secret));
    co_return given;
}

} // namespace baton::notify
