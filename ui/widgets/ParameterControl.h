#pragma once

#include "core/config/Parameter.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace poolscope {

class ParameterSlider;

/// The slider, field and combo box that a parameter's kind requires. The object name of each is the parameter
/// name.
class ParameterControl : public QWidget {
public:
    /// Receives each value that the user enters and returns the updated settings. It may reject the value
    /// with an InputError, which is displayed below the control.
    using ApplyFunction = std::function<Settings(const QString&)>;

    ParameterControl(const Parameter& parameter, ApplyFunction apply);

    void updateDisplay(const Settings& settings);
    /// Replaces the text of the unit, which the parameter must have.
    void setUnitText(const QString& text);
    void clearError();

    /// Null if the parameter has no slider.
    ParameterSlider* getSlider() const { return slider_; }

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    void updateLabel();
    void addSlider();
    void addComboBox();
    void addField();
    /// Discards the typed text and the error message. Returns false if there is neither.
    bool cancelEdit();
    void applyValue(const QString& value);
    QString getComboBoxValue(int index) const;
    QString getTypedValue() const;

    const Parameter& parameter_;
    ApplyFunction apply_;
    Settings settings_;
    QLabel* nameLabel_;
    ParameterSlider* slider_ = nullptr;
    QComboBox* comboBox_ = nullptr;
    QLineEdit* field_ = nullptr;
    QLabel* unitLabel_ = nullptr;
    QLabel* errorLabel_;
};

} // namespace poolscope
