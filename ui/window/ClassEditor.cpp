#include "ui/window/ClassEditor.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>

#include <ranges>
#include <utility>

namespace poolscope {
namespace {

struct ClassField {
    const char* key;
    const char* label;
    const char* syntax;
    /// The text of the default value.
    const char* placeholder;
    /// Relative to the other fields.
    int width;
};

constexpr std::array classFields{
    ClassField{"weight", QT_TRANSLATE_NOOP("Tr", "Weight"), QT_TRANSLATE_NOOP("Tr", "a number above 0"), "1",
               2},
    ClassField{"work", QT_TRANSLATE_NOOP("Tr", "Work time"),
               QT_TRANSLATE_NOOP("Tr", "a time such as 100ms or exp:20ms"),
               QT_TRANSLATE_NOOP("Tr", "default"), 4},
    ClassField{"priority", QT_TRANSLATE_NOOP("Tr", "Priority"),
               QT_TRANSLATE_NOOP("Tr", "a whole number from -1,000 to 1,000; a higher one is served first"),
               "0", 2},
    ClassField{"max-work", QT_TRANSLATE_NOOP("Tr", "Bulkhead"),
               QT_TRANSLATE_NOOP("Tr", "the most items of the class in work at once, or unlimited"),
               "unlimited", 3}};

/// A container with `field` under its label.
QWidget* createClassColumn(QLineEdit* field, const ClassField& description)
{
    auto* container = new QWidget;
    container->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    container->setToolTip(Tr::tr(description.syntax));
    auto* column = new QVBoxLayout(container);
    column->setContentsMargins({});
    column->setSpacing(1);
    column->addWidget(createLabel(Tr::tr(description.label), TextStyle::Secondary));
    column->addWidget(field);
    return container;
}

} // namespace

ClassEditor::ClassEditor(Session& session)
    : session_(session), addButton_(createButton(Tr::tr("Add a class"), this, [this] { addClass(); })),
      errorLabel_(createParagraph({}, TextStyle::Bold))
{
    // A long class name in a message must not widen the panel.
    errorLabel_->setMinimumWidth(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(createRow({createLabel(Tr::tr("Classes"), TextStyle::Bold), nullptr, addButton_}));
    column->addWidget(errorLabel_);
    connect(&session, &Session::started, this, &ClassEditor::updateDisplay);
    updateDisplay();
}

void ClassEditor::clearError()
{
    if (!errorLabel_->isHidden())
        updateDisplay();
}

bool ClassEditor::hasTraceClasses() const
{
    const auto& trace = session_.getScenario().trace;
    return trace && !trace->classNames.isEmpty();
}

void ClassEditor::appendRow()
{
    const std::size_t index = rows_.size();
    const auto createField = [&](const QString& key, const QString& label) {
        auto* field = new QLineEdit;
        field->setObjectName(QString("class%1-%2").arg(index + 1).arg(key));
        field->setAccessibleName(Tr::tr("%1 of class %2").arg(label).arg(index + 1));
        connect(field, &QLineEdit::editingFinished, this, [this, field, index] {
            if (!field->isModified())
                return;
            field->setModified(false);
            storeRow(index);
        });
        return field;
    };
    Row row{new QWidget,
            createField("name", Tr::tr("Name")),
            createButton(Tr::tr("Remove"), this, [this, index] { removeClass(index); }),
            {}};
    row.removeButton->setObjectName(QString("class%1-remove").arg(index + 1));
    auto* fieldRow = new QHBoxLayout;
    for (const auto& [field, description] : std::views::zip(row.fields, classFields)) {
        field = createField(description.key, Tr::tr(description.label));
        field->setPlaceholderText(Tr::tr(description.placeholder));
        fieldRow->addWidget(createClassColumn(field, description), description.width);
    }
    auto* column = new QVBoxLayout(row.container);
    column->setContentsMargins(0, 6, 0, 0);
    column->setSpacing(3);
    column->addLayout(createRow({row.name, row.removeButton}));
    column->addLayout(fieldRow);
    layout()->addWidget(row.container);

    setTabOrder(rows_.empty() ? static_cast<QWidget*>(addButton_) : rows_.back().fields.back(), row.name);
    setTabOrder(row.name, row.removeButton);
    for (QWidget* previous = row.removeButton; QLineEdit* field : row.fields)
        setTabOrder(std::exchange(previous, field), field);
    rows_.push_back(row);
}

void ClassEditor::addClass()
{
    editClasses([](std::vector<TrafficClass>& classes) {
        int number = 1;
        while (std::ranges::contains(classes, QString("class%1").arg(number), &TrafficClass::name))
            ++number;
        classes.push_back({QString("class%1").arg(number)});
    });
}

void ClassEditor::removeClass(std::size_t index)
{
    editClasses([index](std::vector<TrafficClass>& classes) { classes.erase(classes.begin() + index); });
}

TrafficClass ClassEditor::readRow(const Row& row) const
{
    const QString name = row.name->text().trimmed();
    if (TrafficClass::parse(name) != TrafficClass{name})
        throw InputError(Tr::tr("%1 is not valid as the name of a class").arg(quoteForMessage(name)));
    QString text = name + ":";
    for (const auto& [field, description] : std::views::zip(row.fields, classFields)) {
        const QString value = field->text().trimmed();
        if (value.isEmpty() || value == description.placeholder)
            continue;
        text += description.key + ("=" + value) + ",";
        if (value.contains(',') || !TrafficClass::parse(text))
            throw InputError(Tr::tr("%1 is not valid; %2 takes %3")
                                 .arg(quoteForMessage(value), description.key, Tr::tr(description.syntax)));
    }
    return *TrafficClass::parse(text);
}

void ClassEditor::storeRow(std::size_t index)
{
    const std::vector<TrafficClass> displayedClasses = session_.getScenario().getClasses();
    if (index >= displayedClasses.size())
        return;
    editClasses([&](std::vector<TrafficClass>& classes) {
        const TrafficClass edited = readRow(rows_[index]);
        const QString& previousName = displayedClasses[index].name;
        if (edited.name != previousName && std::ranges::contains(classes, edited.name, &TrafficClass::name))
            throw InputError(Tr::tr("another class has the name %1").arg(quoteForMessage(edited.name)));
        // A class of the trace has no entry until its first edit.
        const auto match = std::ranges::find(classes, previousName, &TrafficClass::name);
        (match == classes.end() ? classes.emplace_back() : *match) = edited;
    });
}

void ClassEditor::editClasses(const std::function<void(std::vector<TrafficClass>&)>& edit)
{
    try {
        Settings settings = session_.getSettings();
        edit(settings.classes);
        const Parameter& parameter = getParameter("class");
        session_.setParameter(parameter, parameter.serialize(settings));
        updateDisplay();
    } catch (const InputError& error) {
        updateDisplay();
        errorLabel_->setText(error.getMessage());
        errorLabel_->show();
    }
}

void ClassEditor::updateDisplay()
{
    const std::vector<TrafficClass> classes = session_.getScenario().getClasses();
    const bool isFromTrace = hasTraceClasses();
    while (rows_.size() < classes.size())
        appendRow();
    for (const auto& [row, trafficClass] : std::views::zip(rows_, classes)) {
        const std::array<QString, fieldCount> values{
            serializeValue(trafficClass.weight),
            trafficClass.work ? trafficClass.work->toString() : QString(),
            QString::number(trafficClass.priority),
            trafficClass.maxWork ? QString::number(*trafficClass.maxWork) : QString()};
        for (const auto& [field, value] : std::views::zip(row.fields, values)) {
            field->setText(value);
            field->setCursorPosition(0);
        }
        row.name->setText(trafficClass.name);
        row.name->setReadOnly(isFromTrace);
        row.removeButton->setHidden(isFromTrace);
        row.fields.front()->parentWidget()->setHidden(isFromTrace);
    }
    for (std::size_t index = 0; index < rows_.size(); ++index)
        rows_[index].container->setVisible(index < classes.size());
    addButton_->setHidden(isFromTrace || std::ssize(classes) == maxClassCount);
    errorLabel_->hide();
}

} // namespace poolscope
