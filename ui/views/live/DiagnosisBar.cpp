#include "ui/views/live/DiagnosisBar.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/report/DiagnosisText.h"
#include "ui/render/RenderStyle.h"
#include "ui/widgets/Dialogs.h"

#include <QEvent>
#include <QPainter>

namespace poolscope {
namespace {

constexpr int remedyButtonSpacing = 6;

} // namespace

DiagnosisBar::DiagnosisBar(Session& session) : session_(session), diagnosisLabel_(createParagraph())
{
    diagnosisLabel_->setObjectName("diagnosis");
    // Fixed sizes prevent a text change from moving the charts.
    diagnosisLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* buttonRow = new QHBoxLayout;
    buttonRow->setSpacing(remedyButtonSpacing);
    for (std::size_t i = 0; i < remedyButtons_.size(); ++i) {
        remedyButtons_[i] = createButton(Tr::tr("Remedy"), this, [this, i] { applyRemedy(i); });
        remedyButtons_[i]->setMinimumWidth(1);
        // After a click, Space must pause the run instead of applying the next remedy.
        remedyButtons_[i]->setFocusPolicy(Qt::TabFocus);
        buttonRow->addWidget(remedyButtons_[i]);
    }
    buttonRow->addStretch();
    auto* textColumn = new QVBoxLayout;
    textColumn->setSpacing(2);
    textColumn->addWidget(diagnosisLabel_, 1);
    textColumn->addLayout(buttonRow);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(0);
    row->addLayout(textColumn, 1);

    for (MetricTile& tile : metricTiles_) {
        tile = {createLabel(), createLabel({}, TextStyle::Secondary)};
        auto* tileLayout = new QVBoxLayout;
        tileLayout->addStretch();
        for (QLabel* label : {tile.valueLabel, tile.captionLabel}) {
            label->setAlignment(Qt::AlignCenter);
            tileLayout->addWidget(label);
        }
        tileLayout->addStretch();
        row->addLayout(tileLayout);
    }
    metricTiles_[3].valueLabel->setObjectName("recentLoss");

    retranslate();
    updateSizes();
}

void DiagnosisBar::paintEvent(QPaintEvent* event)
{
    Card::paintEvent(event);
    QPainter painter(this);
    const double em = fontInfo().pixelSize();
    const std::array colorRoles{ColorRole::Completed, ColorRole::Blocked, ColorRole::Dropped,
                                ColorRole::Produced};
    RenderStyle::fromWidget(*this).drawMarker(painter, colorRoles.at(healthIndex_),
                                              {1.3 * em, height() / 2.0}, 0.46 * em);
}

void DiagnosisBar::resizeEvent(QResizeEvent* /*event*/)
{
    updateSizes();
}

void DiagnosisBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::LanguageChange)
        retranslate();
    else if (event->type() == QEvent::FontChange)
        updateSizes();
}

void DiagnosisBar::retranslate()
{
    const QString recentWindow =
        Tr::tr("Over the last ten seconds, or since the last change or the end of its backlog.");
    const std::array<std::pair<QString, QString>, 5> captions{
        {{"P/C",
          Tr::tr("How many consumers the producer would keep busy: its rate times the mean work time.")},
         {Tr::tr("busy"),
          Tr::tr("Working consumers as a share of the maximum pool size.") + " " + recentWindow},
         {Tr::tr("goodput"), Tr::tr("Items completed in time, per second.") + " " + recentWindow},
         {Tr::tr("loss"),
          Tr::tr("Late, expired and dropped items as a share of finished ones.") + " " + recentWindow},
         {Tr::tr("wait p99"),
          Tr::tr("99 in 100 items began work within this time of their making.") + " " + recentWindow}}};
    for (std::size_t i = 0; i < metricTiles_.size(); ++i) {
        const MetricTile& tile = metricTiles_[i];
        tile.captionLabel->setText(captions[i].first);
        tile.valueLabel->setAccessibleDescription(captions[i].first);
        for (QLabel* label : {tile.valueLabel, tile.captionLabel})
            label->setToolTip("<p>" + captions[i].second + "</p>");
    }
    updateDisplay();
}

/// Derives all sizes from the font and the width, so that the longest diagnosis fits.
void DiagnosisBar::updateSizes()
{
    constexpr std::array tileWidthsInEm{4.4, 4.4, 6.4, 5.0, 6.2};
    constexpr int maxTextWidthInEm = 82;
    const int em = fontInfo().pixelSize();
    QFont valueFont = font();
    valueFont.setBold(true);
    valueFont.setPixelSize(em * 4 / 3);
    layout()->setContentsMargins(em * 5 / 2, 4, 6, 5);
    textWidth_ = width() - layout()->contentsMargins().left() - layout()->contentsMargins().right();
    for (std::size_t i = 0; i < metricTiles_.size(); ++i) {
        metricTiles_[i].valueLabel->setFont(valueFont);
        metricTiles_[i].valueLabel->setFixedWidth(static_cast<int>(tileWidthsInEm[i] * em));
        textWidth_ -= metricTiles_[i].valueLabel->width();
    }
    const int lineCount = std::min(maxTextWidthInEm * em / std::max(textWidth_, 1) + 1, 4);
    setFixedHeight(fontMetrics().lineSpacing() * lineCount + remedyButtons_[0]->sizeHint().height() + 13);
    updateRemedyButtons();
}

void DiagnosisBar::updateDisplay()
{
    const Snapshot& snapshot = session_.getSnapshot();
    const Diagnosis diagnosis = diagnosePool(session_.getScenario(), snapshot);
    const bool hasFailed = snapshot.state == Snapshot::State::Failed;
    diagnosisLabel_->setText(hasFailed ? Tr::tr("Stopped: %1.").arg(snapshot.errorMessage)
                                       : describeDiagnosis(diagnosis));
    const int healthIndex =
        static_cast<int>(hasFailed ? Diagnosis::HealthStatus::Failing : diagnosis.getHealth());
    if (std::exchange(healthIndex_, healthIndex) != healthIndex)
        update();
    remedies_ =
        hasFailed ? std::vector<Remedy>() : suggestRemedies(diagnosis, session_.getScenarioWithOverrides());
    updateRemedyButtons();
    updateMetrics(diagnosis);
}

/// Hides a button that would be clipped.
void DiagnosisBar::updateRemedyButtons()
{
    int freeWidth = textWidth_;
    for (std::size_t i = 0; QPushButton* button : remedyButtons_) {
        const bool isUsed = i < remedies_.size();
        // A class name may contain the mnemonic marker.
        if (isUsed)
            button->setText(describeRemedy(remedies_[i], session_.getSettings()).replace('&', "&&"));
        const bool fits = isUsed && button->sizeHint().width() <= freeWidth;
        freeWidth -= fits ? button->sizeHint().width() + remedyButtonSpacing : 0;
        button->setVisible(fits);
        ++i;
    }
}

void DiagnosisBar::updateMetrics(const Diagnosis& diagnosis)
{
    const Settings& settings = session_.getSettings();
    const WindowStatistics& recent = session_.getSnapshot().recent;
    const bool isMeasured = recent.hasEnoughData();
    const auto setValue = [&](std::size_t index, bool isKnown, const QString& text) {
        metricTiles_[index].valueLabel->setText(isKnown ? text : "–");
    };
    setValue(0, isMeasured || !settings.hasTrace(),
             settings.isSaturated() ? "∞" : formatValue(diagnosis.load));
    const double callerShare = settings.overflow == OverflowPolicy::CallerRuns ? recent.throttledFraction : 0;
    setValue(
        1, isMeasured,
        QString::number(std::lround(100 * (recent.mean[GaugeId::Working] - callerShare) / settings.maxWork)) +
            "%");
    setValue(2, isMeasured,
             formatValue(recent.computeRate(recent.counts.outcomes[ItemOutcome::Completed])) + "/s");
    setValue(3, isMeasured, formatPercent(recent.counts.getLoss()));
    setValue(4, isMeasured && recent.waitP99, formatValue(recent.waitP99.value_or(0ns)));
}

void DiagnosisBar::applyRemedy(std::size_t index)
{
    // Copied, because the change of settings replaces `remedies_`.
    const Remedy remedy = remedies_.at(index);
    runAndReportErrors(this, [&] {
        for (const auto& [parameter, value] : remedy.changes)
            session_.setParameter(getParameter(parameter), value);
    });
}

} // namespace poolscope
