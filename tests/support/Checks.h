#pragma once

#include "core/errors/Error.h"

#include <QTest>

namespace baton::test {

/// The message of the error that `action` throws, or a text that says it threw none.
template <class Action>
QString errorOf(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return "(no error)";
}

} // namespace baton::test

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
