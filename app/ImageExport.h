#pragma once

#include "app/CommandLine.h"
#include "ui/render/ExportPage.h"

namespace poolscope {

Command::Option getSnapshotOption();
/// Empty without --snapshot. Throws if the path is not writable or has an unsupported suffix.
QString getSnapshotPath(const CommandLine& commandLine, const Scenario& scenario);
/// Renders offscreen, so it requires no display.
void writeSnapshot(const ExportPage& page, const QString& path);

} // namespace poolscope
