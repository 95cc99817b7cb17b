#include "ui/views/timeline/TimelineView.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "ui/views/timeline/TimelineTrack.h"
#include "ui/widgets/Tables.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace poolscope {

TimelineView::TimelineView(Session& session)
    : session_(session), track_(new TimelineTrack), table_(createTable(Tr::tr("Timeline"))),
      timeField_(new QLineEdit("30s")), parameterComboBox_(new QComboBox), valueField_(new QLineEdit("40")),
      errorLabel_(createParagraph({}, TextStyle::Bold)), titleField_(new QLineEdit),
      notesField_(new QPlainTextEdit)
{
    table_->setObjectName("timeline");
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    notesField_->setTabChangesFocus(true);
    notesField_->setFixedHeight(fontMetrics().lineSpacing() * 4);
    auto* descriptionForm = new QFormLayout;
    descriptionForm->addRow(createBuddyLabel(titleField_, Tr::tr("Title")), titleField_);
    descriptionForm->addRow(createBuddyLabel(notesField_, Tr::tr("Notes")), notesField_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->addWidget(createParagraph(
        Tr::tr(
            "Drag an entry to move it, or an end to resize it; Shift+drag turns a step into a ramp. What you "
            "do by hand is recorded here. An edit starts the run again."),
        TextStyle::Secondary));
    column->addWidget(track_, 2);
    column->addLayout(createEventForm());
    column->addWidget(errorLabel_);
    column->addWidget(table_, 1);
    column->addLayout(descriptionForm);
    errorLabel_->setObjectName("entryError");
    errorLabel_->hide();
    connectTrack();
    for (QWidget* widget : std::initializer_list<QWidget*>{track_, table_}) {
        auto* shortcut = new QShortcut(widget);
        shortcut->setKeys({Qt::Key_Delete, Qt::Key_Backspace});
        shortcut->setContext(Qt::WidgetShortcut);
        connect(shortcut, &QShortcut::activated, removeButton_, &QPushButton::click);
    }

    const auto applyDescription = [this] {
        session_.setDescription(titleField_->text(), notesField_->toPlainText());
    };
    connect(titleField_, &QLineEdit::textEdited, this, applyDescription);
    connect(notesField_, &QPlainTextEdit::textChanged, this, applyDescription);
    connect(table_, &QTableWidget::itemSelectionChanged, this, &TimelineView::showSelection);
    connect(&session, &Session::timelineChanged, this, &TimelineView::updateDisplay);
    connect(&session, &Session::metadataChanged, this, &TimelineView::updateDisplay);
    connect(&session, &Session::started, this, &TimelineView::updateDisplay);
    connect(&session, &Session::opened, errorLabel_, &QWidget::hide);
}

void TimelineView::showEvent(QShowEvent* /*event*/)
{
    updateDisplay();
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && errorLabel_->isVisible())
        errorLabel_->hide();
    else
        ExportableView::keyPressEvent(event);
}

void TimelineView::connectTrack()
{
    connect(track_, &TimelineTrack::eventClicked, this, &TimelineView::selectRow);
    connect(track_, &TimelineTrack::eventDragged, this,
            [this](int index, const TimelineEvent& event) { replaceEvents({index}, event.toString()); });
    connect(track_, &TimelineTrack::eventCreated, this,
            [this](const TimelineEvent& event) { replaceEvents({}, event.toString()); });
    connect(&session_, &Session::frameReady, this,
            [this] { track_->setCurrentTime(session_.getSnapshot().now); });
}

/// Lists the runtime parameters of the pool, and keeps the selection if it is among them.
void TimelineView::fillParameterComboBox()
{
    const QVariant selectedName = parameterComboBox_->currentData();
    parameterComboBox_->clear();
    for (const Parameter& parameter : getParameters()) {
        if (parameter.scope == Parameter::Scope::Runtime && parameter.appliesTo(session_.getSettings().pool))
            parameterComboBox_->addItem(getParameterLabel(parameter, session_.getSettings()), parameter.name);
    }
    parameterComboBox_->addItem(Tr::tr("Stall"), "stall");
    parameterComboBox_->setCurrentIndex(std::max(parameterComboBox_->findData(selectedName), 0));
}

QLayout* TimelineView::createEventForm()
{
    fillParameterComboBox();
    parameterComboBox_->setObjectName("entryParameter");
    connect(&session_, &Session::started, this, &TimelineView::fillParameterComboBox);
    connect(parameterComboBox_, &QComboBox::activated, this, [this] {
        const QString name = parameterComboBox_->currentData().toString();
        valueField_->setText(name == "stall" ? "5s" : getParameter(name).serialize(session_.getSettings()));
    });
    timeField_->setObjectName("entryTime");
    timeField_->setMaximumWidth(140);
    timeField_->setToolTip(Tr::tr("A time such as 30s, or a ramp such as 30s..60s"));
    valueField_->setObjectName("entryValue");
    connect(valueField_, &QLineEdit::returnPressed, this, [this] {
        const TimelineEvent* selected = getSelectedEvent();
        const bool matchesSelection = selected && selected->name == parameterComboBox_->currentData() &&
                                      selected->time == parseDuration(timeField_->text().section("..", 0, 0));
        editTimeline(matchesSelection ? EditKind::Replace : EditKind::Add);
    });
    QPushButton* addButton = createButton(Tr::tr("&Add"), this, [this] { editTimeline(EditKind::Add); });
    replaceButton_ = createButton(Tr::tr("Rep&lace"), this, [this] { editTimeline(EditKind::Replace); });
    removeButton_ = createButton(Tr::tr("Re&move"), this, [this] { editTimeline(EditKind::Remove); });
    return createRow({createBuddyLabel(timeField_, Tr::tr("Time")), timeField_,
                      createBuddyLabel(parameterComboBox_, Tr::tr("Change")), parameterComboBox_,
                      createBuddyLabel(valueField_, Tr::tr("Value")), valueField_, addButton, replaceButton_,
                      removeButton_});
}

void TimelineView::editTimeline(EditKind kind)
{
    const QString entry =
        timeField_->text() + ":" + parameterComboBox_->currentData().toString() + "=" + valueField_->text();
    replaceEvents(kind == EditKind::Add ? QList<int>() : getSelectedRows(),
                  kind == EditKind::Remove ? "" : entry);
}

/// Restarts the run without `removedRows` and with `addedEntry`, unless that is empty, and selects the entry.
void TimelineView::replaceEvents(const QList<int>& removedRows, const QString& addedEntry)
{
    Scenario editedScenario = session_.getScenario();
    editedScenario.timeline.clear();
    for (int row = 0; row < displayedTimeline_.size(); ++row) {
        if (!removedRows.contains(row))
            editedScenario.timeline.emplace_back(displayedTimeline_.at(row)).origin =
                TimelineEvent::Origin::Scripted;
    }
    try {
        const auto added =
            addedEntry.isEmpty() ? std::nullopt : std::optional(TimelineEvent::parse(addedEntry));
        if (added)
            insertEvent(editedScenario.timeline, *added);
        session_.restartWithScenario(editedScenario);
        if (added)
            selectRow(static_cast<int>(displayedTimeline_.lastIndexOf(*added)));
        const std::optional<Duration> end = editedScenario.settings.duration;
        errorLabel_->setText(
            Tr::tr("The run ends at %1, before its last entry. Duration is under More settings.")
                .arg(formatValue(end.value_or(0ns))));
        errorLabel_->setVisible(end &&
                                std::ranges::any_of(editedScenario.timeline, [&](const TimelineEvent& event) {
                                    return event.getEndTime() > *end;
                                }));
    } catch (const InputError& error) {
        errorLabel_->setText(error.getMessage());
        errorLabel_->show();
    }
}

void TimelineView::updateDisplay()
{
    if (!isVisible())
        return;
    displayedTimeline_ = session_.getSnapshot().timeline;
    QList<QStringList> rows;
    for (const TimelineEvent& event : std::as_const(displayedTimeline_)) {
        rows.append(
            {event.serializeTimes(), getEventLabel(event.name, session_.getSettings()),
             (event.length > 0ns ? "→ " : "") + event.value,
             event.origin == TimelineEvent::Origin::Scripted ? Tr::tr("planned") : Tr::tr("by hand")});
    }
    Scenario displayedScenario = session_.getScenario();
    displayedScenario.timeline = displayedTimeline_;
    track_->setScenario(displayedScenario);
    track_->setCurrentTime(session_.getSnapshot().now);
    fillTable(*table_, {Tr::tr("Time"), Tr::tr("Change"), Tr::tr("Value"), Tr::tr("Made")}, rows);
    const QSignalBlocker signalBlocker(notesField_);
    titleField_->setText(session_.getScenario().title);
    notesField_->setPlainText(session_.getScenario().notes);
    showSelection();
}

QList<int> TimelineView::getSelectedRows() const
{
    QList<int> rows;
    for (const QModelIndex& index : table_->selectionModel()->selectedRows())
        rows << index.row();
    return rows;
}

/// Null unless exactly one event is selected.
const TimelineEvent* TimelineView::getSelectedEvent() const
{
    const QList<int> rows = getSelectedRows();
    return rows.size() == 1 && rows.front() < displayedTimeline_.size() ? &displayedTimeline_.at(rows.front())
                                                                        : nullptr;
}

/// -1 clears the selection.
void TimelineView::selectRow(int row)
{
    table_->clearSelection();
    table_->setCurrentCell(row, 0, QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

void TimelineView::showSelection()
{
    track_->setSelectedIndices(getSelectedRows());
    const TimelineEvent* selected = getSelectedEvent();
    replaceButton_->setEnabled(selected != nullptr);
    removeButton_->setEnabled(table_->selectionModel()->hasSelection());
    if (!selected)
        return;
    timeField_->setText(selected->serializeTimes());
    parameterComboBox_->setCurrentIndex(parameterComboBox_->findData(selected->name));
    valueField_->setText(selected->value);
}

} // namespace poolscope
