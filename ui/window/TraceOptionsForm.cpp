#include "ui/window/TraceOptionsForm.h"

#include "core/base/Tr.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/ParameterControl.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace poolscope {
namespace {

constexpr int optionColumnCount = 3;

} // namespace

TraceOptionsForm::TraceOptionsForm(Settings& settings)
    : settings_(settings), disclosureButton_(createDisclosureButton(Tr::tr("Reading options"))),
      grid_(new QGridLayout)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(disclosureButton_);
    column->addLayout(grid_);
    grid_->setHorizontalSpacing(28);
    for (int index = 0; index < optionColumnCount; ++index)
        grid_->setColumnStretch(index, 1);
    for (const char* name :
         {"time-column", "time-unit", "stamps", "work-column", "work-unit", "recorded-workers", "time-zone",
          "date-order", "decimal-mark", "rate-column", "class-column", "log-format"}) {
        QWidget* control = createControl(getParameter(name));
        control->setParent(this);
        controls_.emplace_back(&getParameter(name), control);
    }
    disclosureButton_->setObjectName("reading-options");
    connect(disclosureButton_, &QToolButton::toggled, this, &TraceOptionsForm::updateLayout);
    updateLayout();
}

void TraceOptionsForm::setColumnNames(const QStringList& columnNames)
{
    for (QComboBox* comboBox : std::as_const(columnComboBoxes_)) {
        for (int index = comboBox->count() - 1; index > 0; --index) {
            if (index != comboBox->currentIndex() && comboBox->itemData(index) != noWorkColumn &&
                !columnNames.contains(comboBox->itemText(index)))
                comboBox->removeItem(index);
        }
        for (const QString& name : columnNames) {
            if (comboBox->findData(name) < 0)
                comboBox->addItem(name, name);
        }
    }
}

void TraceOptionsForm::showOptionsNamedIn(const QString& message)
{
    message_ = message;
    updateLayout();
}

QWidget* TraceOptionsForm::createControl(const Parameter& parameter)
{
    const bool isColumn = parameter.name.endsWith("-column");
    if (!isColumn && parameter.name != "time-zone" && parameter.name != "log-format") {
        auto* control = new ParameterControl(parameter, [this, &parameter](const QString& value) {
            assignOption(parameter, value);
            return settings_;
        });
        control->updateDisplay(settings_);
        return control;
    }
    QWidget* input = isColumn ? createColumnComboBox(parameter) : createTextField(parameter);
    input->setObjectName(parameter.name);
    auto* row = new QWidget;
    row->setToolTip("<p>" + Tr::tr(parameter.help).toHtmlEscaped() + "</p>");
    row->setLayout(createRow({createBuddyLabel(input, Tr::tr(parameter.label)), input}));
    row->layout()->setContentsMargins({});
    return row;
}

QWidget* TraceOptionsForm::createColumnComboBox(const Parameter& parameter)
{
    auto* comboBox = new QComboBox;
    comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    comboBox->setMinimumContentsLength(16);
    comboBox->addItem(parameter.name == "rate-column" || parameter.name == "class-column"
                          ? Tr::tr("None")
                          : Tr::tr("As the file shows"),
                      QString());
    if (parameter.name == "work-column")
        comboBox->addItem(Tr::tr("None"), noWorkColumn);
    connect(comboBox, &QComboBox::currentIndexChanged, this,
            [this, comboBox, &parameter] { assignOption(parameter, comboBox->currentData().toString()); });
    columnComboBoxes_ << comboBox;
    return comboBox;
}

QWidget* TraceOptionsForm::createTextField(const Parameter& parameter)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(Tr::tr("such as %1")
                                  .arg(parameter.name == "time-zone"
                                           ? "Europe/Berlin"
                                           : R"($remote_addr [$time_local] "$request" $request_time)"));
    connect(field, &QLineEdit::editingFinished, this, [this, field, &parameter] {
        if (!field->isModified())
            return;
        field->setModified(false);
        if (!runAndReportErrors(this, [&] { assignOption(parameter, field->text().trimmed()); }))
            field->setText(parameter.serialize(settings_));
    });
    return field;
}

void TraceOptionsForm::assignOption(const Parameter& parameter, const QString& value)
{
    const TraceOptions previousOptions = settings_.trace;
    parameter.assign(settings_, value);
    if (settings_.trace != previousOptions)
        emit changed();
}

void TraceOptionsForm::updateLayout()
{
    int cellIndex = 0;
    for (const auto& [parameter, control] : controls_) {
        const QRegularExpression namePattern("\\b" + parameter->name + "\\b",
                                             QRegularExpression::CaseInsensitiveOption);
        const bool isShown = disclosureButton_->isChecked() || message_.contains(namePattern) ||
                             parameter->serialize(settings_) != parameter->serialize({});
        grid_->removeWidget(control);
        control->setVisible(isShown);
        if (!isShown)
            continue;
        // The log format is last and long, so it takes the rest of its row.
        const int column = cellIndex % optionColumnCount;
        grid_->addWidget(control, cellIndex / optionColumnCount, column, 1,
                         parameter->name == "log-format" ? optionColumnCount - column : 1, Qt::AlignTop);
        ++cellIndex;
    }
}

} // namespace poolscope
