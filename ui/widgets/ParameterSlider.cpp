#include "ui/widgets/ParameterSlider.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "ui/render/RenderStyle.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

constexpr double minSliderStepCount = 20;
/// A capacity above this multiple of the value does not extend the range, so that the value stays adjustable.
constexpr double maxCapacityRatio = 10;

double floorToPowerOfTen(double number)
{
    return std::pow(10.0, std::floor(std::log10(number) + 1e-9));
}

/// The smallest 1, 2 or 5 times a power of ten that is at least `number`.
double ceilToRoundNumber(double number)
{
    const double magnitude = floorToPowerOfTen(number);
    for (const double digit : {1, 2, 5}) {
        if (digit * magnitude >= number * (1 - 1e-9))
            return roundToDigits(digit * magnitude, 1);
    }
    return roundToDigits(10 * magnitude, 1);
}

} // namespace

bool isPercentage(const Parameter& parameter)
{
    return parameter.codec.kind == Parameter::Kind::Number &&
           parameter.codec.range->formatNumber({}, 1).endsWith('%');
}

ParameterSlider::ParameterSlider(const Parameter& parameter) : QSlider(Qt::Horizontal), parameter_(parameter)
{
    setPageStep(5);
}

double ParameterSlider::getNumber() const
{
    const Parameter::NumericRange& range = *parameter_.codec.range;
    return value() == 0 && !range.hasZero ? range.min
                                          : std::min(roundToDigits(value() * step_, 6), upperBound_);
}

void ParameterSlider::updateDisplay(const Settings& settings)
{
    if (isSliderDown())
        return;
    const QSignalBlocker signalBlocker(this);
    const Parameter::NumericRange& range = *parameter_.codec.range;
    const double number = range.getNumber(settings);
    const double limit = parameter_.name == "min-workers"         ? settings.maxWork
                         : range.max == maxSimulatedConsumerCount ? settings.getMaxConsumerCount()
                                                                  : range.max;
    // A percentage always has the whole range.
    fitRange(isPercentage(parameter_) ? 1 : number, std::max(limit, number));
    setRange(!range.hasZero && step_ <= range.min ? 1 : 0,
             static_cast<int>(std::ceil(upperBound_ / step_ - 1e-9)));
    setValue(number >= upperBound_ ? maximum() : qRound(number / step_));
    update();
}

void ParameterSlider::fitRange(double number, double limit)
{
    const bool includesCapacity = capacity_ && (number == 0 || *capacity_ <= maxCapacityRatio * number);
    const double extent = std::max(number, includesCapacity ? *capacity_ : 0);
    // A number between two positions was typed. The range shrinks only then, and never after a drag.
    const bool isTooWide =
        extent < upperBound_ / 10 && std::abs(std::remainder(number, step_)) > step_ * 1e-6;
    if (extent < upperBound_ && upperBound_ <= limit && !isTooWide)
        return;
    const bool isInteger = parameter_.codec.kind == Parameter::Kind::Integer;
    const double minNumber = parameter_.codec.range->min;
    const double boundAtZero =
        parameter_.codec.kind == Parameter::Kind::Number ? std::min(1000 * minNumber, 1.0) : 1;
    const double targetBound = std::max(extent > 0 ? 2 * extent : boundAtZero, isInteger ? 10 : minNumber);
    upperBound_ = std::min(ceilToRoundNumber(targetBound), limit);
    step_ = std::max(floorToPowerOfTen(upperBound_ / minSliderStepCount), isInteger ? 1.0 : 0.0);
}

void ParameterSlider::setCapacity(std::optional<double> capacity)
{
    capacity_ = capacity;
    if (!std::exchange(hasCaption_, true))
        updateGeometry();
    update();
}

double ParameterSlider::getHandleRadius() const
{
    return fontInfo().pixelSize() * 0.55;
}

double ParameterSlider::getTrackLength() const
{
    return std::max(1.0, width() - 2 * getHandleRadius() - 2);
}

double ParameterSlider::mapNumberToX(double number) const
{
    return getHandleRadius() + 1 + (upperBound_ > 0 ? getTrackLength() * number / upperBound_ : 0);
}

QSize ParameterSlider::sizeHint() const
{
    return {80, qRound(2 * getHandleRadius()) + 2 + (hasCaption_ ? fontInfo().pixelSize() : 0)};
}

QString ParameterSlider::formatCaption(double number) const
{
    const Parameter::Kind kind = parameter_.codec.kind;
    return kind == Parameter::Kind::TimeSpan || kind == Parameter::Kind::Distribution
               ? formatValue(fromSeconds(number))
               : formatValue(roundToDigits(number, 4));
}

void ParameterSlider::paintEvent(QPaintEvent* /*event*/)
{
    const RenderStyle style = RenderStyle::fromWidget(*this);
    const double radius = getHandleRadius();
    const QPointF handleCenter(mapNumberToX(getNumber()), radius + 1);
    const QColor trackColor = blendColors(style.background, style.secondaryText, 0.25);
    const QColor color =
        isEnabled() ? style.accent : blendColors(style.background, style.secondaryText, 0.35);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(trackColor, radius * 0.55, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handleCenter, QPointF(mapNumberToX(upperBound_), handleCenter.y()));
    painter.setPen(QPen(color, radius * 0.55, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(mapNumberToX(0), handleCenter.y()), handleCenter);

    if (hasCaption_ && isEnabled()) {
        painter.setFont(style.small);
        painter.setPen(QPen(style.secondaryText, radius * 0.25));
        const QFontMetricsF metrics(style.small);
        const double baseline = height() - metrics.descent();
        const QString boundText = formatCaption(upperBound_);
        const double boundLeft = width() - metrics.horizontalAdvance(boundText);
        double capacityRight = 0;
        if (capacity_ && *capacity_ <= upperBound_) {
            const double x = mapNumberToX(*capacity_);
            painter.drawLine(QPointF(x, 2), QPointF(x, 2 * radius));
            const QString text = Tr::tr("full load at %1").arg(formatCaption(*capacity_));
            const double textWidth = metrics.horizontalAdvance(text);
            const double left = std::max(0.0, std::min(x - textWidth / 2, width() - textWidth));
            painter.drawText(QPointF(left, baseline), text);
            capacityRight = left + textWidth;
        }
        if (capacityRight + radius < boundLeft)
            painter.drawText(QPointF(boundLeft, baseline), boundText);
    }
    painter.setPen(QPen(color, 2));
    painter.setBrush(hasFocus() ? color : style.background);
    painter.drawEllipse(handleCenter, radius - 1, radius - 1);
}

/// QSlider would center the handle on the pointer, which changes the value when the handle is grabbed.
void ParameterSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return event->ignore();
    const double offset = mapNumberToX(value() * step_) - event->position().x();
    grabOffset_ = std::abs(offset) <= getHandleRadius() + 1 ? offset : 0;
    setSliderDown(true);
    mouseMoveEvent(event);
}

void ParameterSlider::mouseMoveEvent(QMouseEvent* event)
{
    const double fraction = (event->position().x() + grabOffset_ - mapNumberToX(0)) / getTrackLength();
    if (isSliderDown())
        setValue(qRound(fraction * upperBound_ / step_));
}

void ParameterSlider::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        setSliderDown(false);
}

} // namespace poolscope
