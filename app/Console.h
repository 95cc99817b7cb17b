#pragma once

#include "core/base/JobControl.h"

#include <QJsonObject>
#include <QStringList>

#include <functional>

namespace poolscope {

/// To standard output. Throws a JobError if that cannot be written.
void printOutput(const QString& text);
void printOutput(const QJsonObject& json);
/// To standard error.
void printNote(const QString& text);

/// Calls every writer even if an earlier one fails, then throws a JobError with the messages of all failures.
void writeOutputs(std::initializer_list<std::function<void()>> writers);

/// Runs `job` on another thread and shows its progress and remaining time on a terminal. SIGINT, SIGTERM and
/// SIGHUP cancel it.
void runWithProgress(const QString& description, const std::function<void(JobControl&)>& job);

} // namespace poolscope
