#pragma once

#include "core/base/Error.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

#include <functional>

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                 \
             qPrintable(QString("actual %1, expected %2 ± %3").arg(actual).arg(expected).arg(tolerance)))

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))

namespace poolscope {

/// The message of the Error that the action throws; empty if there is none.
inline QString captureErrorMessage(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.getMessage();
    }
    return {};
}

/// Processes events until `condition` is true. Returns false after a timeout of 60 s.
inline bool waitUntil(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, 60'000);
}

} // namespace poolscope
