#include "tests/support/TestRegistry.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
using TestApplication = QCoreApplication;
#endif

int main(int argc, char* argv[])
{
    const TestApplication application(argc, argv);
    TestApplication::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = TestApplication::arguments();
    const auto& registry = poolscope::getTestRegistry();
    if (!registry.contains(arguments.value(1))) {
        qCritical("usage: %s %s [QTEST_ARGUMENTS]", argv[0], qPrintable(registry.keys().join('|')));
        return 2;
    }
    const QString name = arguments.takeAt(1);
    return registry[name](arguments);
}
