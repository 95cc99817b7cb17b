#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace poolscope {

/// Capitalizes an error message. Messages start in lower case to follow the command line prefix.
QString capitalizeMessage(const QString& message);

/// Non-blocking. `message` is shown as plain text, because it can contain file contents.
void showError(QWidget* parent, const QString& message);
/// Shows any Error that `action` throws. Returns true on success.
bool runAndReportErrors(QWidget* parent, const std::function<void()>& action);

// These open in the last used directory, and their result is empty if the user cancels.
QString promptSavePath(QWidget* parent, const QString& title, const QString& suggestedPath);
QString promptOpenPath(QWidget* parent, const QString& title, const QString& filter);
QStringList promptOpenPaths(QWidget* parent, const QString& title, const QString& filter);

} // namespace poolscope
