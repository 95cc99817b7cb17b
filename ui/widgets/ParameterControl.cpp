#include "ui/widgets/ParameterControl.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "ui/widgets/ParameterSlider.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>

namespace poolscope {
namespace {

using Kind = Parameter::Kind;

QString insertUnitSpace(QString value)
{
    static const QRegularExpression unit(R"((?<=\d)(?=[a-z])(?!e-))");
    return value.replace(unit, " ");
}

} // namespace

ParameterControl::ParameterControl(const Parameter& parameter, ApplyFunction apply)
    : parameter_(parameter), apply_(std::move(apply)), nameLabel_(createLabel(Tr::tr(parameter.label))),
      errorLabel_(createParagraph({}, TextStyle::Bold))
{
    const Parameter::ValueCodec& codec = parameter.codec;
    setToolTip("<p>" + Tr::tr(parameter.help).toHtmlEscaped() + "</p>");
    QHBoxLayout* headerRow = createRow({nameLabel_, nullptr});
    headerRow->setSpacing(5);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(headerRow);

    if (codec.kind == Kind::Choice) {
        addComboBox();
        headerRow->addWidget(comboBox_);
    }
    if (codec.kind != Kind::Choice || parameter.name == "arrivals") {
        addField();
        if (*parameter.unit) {
            unitLabel_ = createLabel(Tr::tr(parameter.unit), TextStyle::Secondary);
            headerRow->addWidget(unitLabel_);
        }
        headerRow->addWidget(field_);
    }
    if (codec.range && parameter.scope == Parameter::Scope::Runtime) {
        addSlider();
        column->addWidget(slider_);
    }
    if (codec.kind == Kind::Distribution) {
        addComboBox();
        column->addLayout(createRow({nullptr, comboBox_}));
    }
    column->addWidget(errorLabel_);
    errorLabel_->hide();
    for (QWidget* input : std::initializer_list<QWidget*>{field_, slider_, comboBox_}) {
        if (!input)
            continue;
        input->setObjectName(parameter.name);
        input->setAccessibleName(nameLabel_->text());
        input->setAccessibleDescription(Tr::tr(parameter.help));
        input->setFocusPolicy(Qt::StrongFocus);
        input->installEventFilter(this);
    }
}

void ParameterControl::updateDisplay(const Settings& settings)
{
    settings_ = settings;
    updateLabel();
    const QString value = parameter_.serialize(settings);
    const bool hasPrefix = value.contains(':');
    if (comboBox_) {
        const auto& choices = parameter_.codec.choices;
        const auto selected = std::ranges::find(choices, value.section(':', 0, 0), [](const auto& candidate) {
            return QString(candidate.value).section(':', 0, 0);
        });
        comboBox_->setCurrentIndex(selected == choices.end() ? 0
                                                             : static_cast<int>(selected - choices.begin()));
    }
    if (field_ && !field_->isModified()) {
        field_->setText(insertUnitSpace(hasPrefix ? value.section(':', 1) : value));
        field_->setCursorPosition(0);
        field_->setHidden(parameter_.codec.kind == Kind::Choice && !hasPrefix);
    }
    if (slider_)
        slider_->updateDisplay(settings);
}

void ParameterControl::updateLabel()
{
    const QString label = getParameterLabel(parameter_, settings_);
    if (label == nameLabel_->text())
        return;
    nameLabel_->setText(label);
    for (QWidget* input : std::initializer_list<QWidget*>{field_, slider_, comboBox_}) {
        if (input)
            input->setAccessibleName(label);
    }
}

void ParameterControl::setUnitText(const QString& text)
{
    unitLabel_->setText(text);
}

void ParameterControl::clearError()
{
    errorLabel_->hide();
}

bool ParameterControl::cancelEdit()
{
    const bool isEditing = field_ && field_->isModified();
    if (!isEditing && errorLabel_->isHidden())
        return false;
    if (isEditing)
        field_->setModified(false);
    clearError();
    updateDisplay(settings_);
    return true;
}

bool ParameterControl::eventFilter(QObject* target, QEvent* event)
{
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        return cancelEdit();
    // Forward wheel events from an unfocused input to the parent, so that scrolling does not change a value.
    if (event->type() != QEvent::Wheel || static_cast<QWidget*>(target)->hasFocus())
        return false;
    event->ignore();
    return true;
}

void ParameterControl::addSlider()
{
    slider_ = new ParameterSlider(parameter_);
    connect(slider_, &QSlider::valueChanged, this, [this] {
        field_->setModified(false);
        applyValue(parameter_.codec.range->formatNumber(settings_, slider_->getNumber()));
    });
    connect(slider_, &QSlider::sliderReleased, this, [this] { updateDisplay(settings_); });
}

void ParameterControl::addComboBox()
{
    comboBox_ = new QComboBox;
    for (const Parameter::Choice& choice : parameter_.codec.choices)
        comboBox_->addItem(Tr::tr(choice.label));
    connect(comboBox_, &QComboBox::activated, this,
            [this](int index) { applyValue(getComboBoxValue(index)); });
}

void ParameterControl::addField()
{
    field_ = new QLineEdit;
    field_->setAlignment(Qt::AlignRight);
    const int digits = parameter_.codec.kind == Kind::Distribution ? 17
                       : parameter_.codec.kind == Kind::Choice     ? 6
                                                                   : 11;
    field_->setFixedWidth(digits * fontMetrics().horizontalAdvance('0'));
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        if (!field_->isModified())
            return;
        field_->setModified(false);
        applyValue(getTypedValue());
    });
}

void ParameterControl::applyValue(const QString& value)
{
    try {
        settings_ = apply_(value);
        errorLabel_->hide();
    } catch (const InputError& error) {
        errorLabel_->setText(error.getMessage());
        errorLabel_->show();
    }
    updateDisplay(settings_);
}

QString ParameterControl::getComboBoxValue(int index) const
{
    if (parameter_.codec.kind != Kind::Distribution)
        return parameter_.codec.choices.at(index).value;
    const Distribution current =
        Distribution::parse(parameter_.serialize(settings_)).value_or(Distribution());
    const auto family = static_cast<Distribution::Family>(index);
    return (family == current.family ? current : current.copyWithFamily(family)).toString();
}

/// Restores the `family:` prefix that the field omits. A number without a unit keeps the current unit, or is
/// a percentage where the parameter is one.
QString ParameterControl::getTypedValue() const
{
    static const QRegularExpression trailingUnit(R"((?<=[1-9]|\d0)[a-z]+$)");
    const QString current = parameter_.serialize(settings_);
    const Kind kind = parameter_.codec.kind;
    QString text = field_->text().trimmed();
    if (parseNumber(text) && (kind == Kind::Distribution || kind == Kind::TimeSpan))
        text += trailingUnit.match(current).captured();
    if (parseNumber(text) && isPercentage(parameter_))
        text += '%';
    if (text.contains(':') || !current.contains(':') ||
        std::ranges::none_of(text, [](QChar c) { return c.isDigit(); }))
        return text;
    if (const auto mean = parseDuration(text); mean && current.contains(".."))
        return parameter_.codec.range->formatNumber(settings_, toSeconds(*mean));
    return current.section(':', 0, 0) + ":" + text;
}

} // namespace poolscope
