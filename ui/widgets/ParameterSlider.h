#pragma once

#include "core/config/Parameter.h"

#include <QSlider>

namespace poolscope {

/// Whether the text of the parameter's numbers is a percentage.
bool isPercentage(const Parameter& parameter);

/// A linear slider from zero to a round number that fits the value and the capacity. The range grows when
/// either reaches its end, and never changes during a drag.
class ParameterSlider : public QSlider {
public:
    /// `parameter` must have a numeric range.
    explicit ParameterSlider(const Parameter& parameter);

    /// The number at the handle, with durations in seconds.
    double getNumber() const;
    /// Moves the handle to the parameter's value, with no signal.
    void updateDisplay(const Settings& settings);
    /// Adds a caption row with the upper bound, and a tick at `capacity` if that is in the range.
    void setCapacity(std::optional<double> capacity);
    /// Makes the next updateDisplay() fit the range anew.
    void resetRange() { upperBound_ = 0; }

    /// The x coordinate of the handle's center at `number`.
    double mapNumberToX(double number) const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void fitRange(double number, double limit);
    double getHandleRadius() const;
    double getTrackLength() const;
    QString formatCaption(double number) const;

    const Parameter& parameter_;
    double upperBound_ = 0;
    /// The difference between the numbers of adjacent positions.
    double step_ = 1;
    std::optional<double> capacity_;
    bool hasCaption_ = false;
    /// The x coordinate of the handle's center minus that of the pointer, during a drag.
    double grabOffset_ = 0;
};

} // namespace poolscope
