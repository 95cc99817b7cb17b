#include "ui/window/RunStatusLabel.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"

namespace poolscope {

RunStatusLabel::RunStatusLabel(const Session& session) : session_(session)
{
    setForegroundRole(QPalette::PlaceholderText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setObjectName("runStatus");
    setIndent(6);
    connect(&session, &Session::frameReady, this, [this] {
        if (updateTimer_.hasExpired(200) || !session_.isRunning())
            updateDisplay();
    });
    updateDisplay();
}

void RunStatusLabel::updateDisplay()
{
    updateTimer_.start();
    const Snapshot& snapshot = session_.getSnapshot();
    const Report& report = snapshot.report;
    const QStringList states{Tr::tr("Running"), Tr::tr("Paused"), Tr::tr("Finished"), Tr::tr("Stopped")};
    QStringList parts{states[static_cast<int>(snapshot.state)] + " " + formatElapsedTime(snapshot.now, 1)};
    if (snapshot.now < snapshot.settings.warmup)
        parts << Tr::tr("Warming up");
    else
        parts << Tr::tr("Whole run: %1 items, loss %2, wait p99 %3")
                     .arg(formatInteger(report.counts.produced), formatPercent(report.counts.getLoss()),
                          report.wait ? formatValue(report.wait->p99) : "–");
    if (snapshot.settings.hasElasticPool() && snapshot.now >= snapshot.settings.warmup)
        parts << Tr::tr("At most %1 queued, %2 worker-hours")
                     .arg(formatInteger(report.gauges[GaugeId::Buffer].max),
                          formatValue(report.getWorkerHours()));
    if (report.retries > 0)
        parts << Tr::tr("Requests: %1 succeeded, %2 failed, %3 retries")
                     .arg(formatInteger(report.succeededRequests), formatInteger(report.failedRequests),
                          formatInteger(report.retries));
    if (report.recovery == Report::Recovery::Recovered)
        parts << Tr::tr("Recovered %1 after the last change").arg(formatValue(report.recoveryTime));
    if (report.recovery == Report::Recovery::NotRecovered)
        parts << Tr::tr("Not recovered since the last change");
    setText(parts.join("    ·    "));
}

} // namespace poolscope
