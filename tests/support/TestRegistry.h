#pragma once

#include <QFileInfo>
#include <QMap>
#include <QTest>

#include <functional>

namespace poolscope {

/// Runs one test class with QTest's command-line arguments, and returns its exit status.
using TestRunner = std::function<int(const QStringList&)>;

/// Keyed by NAME of the class's file, tst_NAME.cpp.
inline QMap<QString, TestRunner>& getTestRegistry()
{
    static QMap<QString, TestRunner> registry;
    return registry;
}

template <class Test>
bool registerTest(const char* sourcePath) noexcept
{
    getTestRegistry()[QFileInfo(sourcePath).baseName().section('_', 1)] = [](const QStringList& arguments) {
        Test test;
        return QTest::qExec(&test, arguments);
    };
    return true;
}

} // namespace poolscope

#define REGISTER_TEST(Test) const bool is##Test##Registered = poolscope::registerTest<Test>(__FILE__);
