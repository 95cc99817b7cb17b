#pragma once

#include <QCoreApplication>
#include <QString>

namespace poolscope {

/// The only translation context. Static tables mark their strings with QT_TRANSLATE_NOOP("Tr", ...).
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)
};

} // namespace poolscope
