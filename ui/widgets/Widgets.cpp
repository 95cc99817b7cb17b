#include "ui/widgets/Widgets.h"

#include "ui/render/RenderStyle.h"

#include <QPainter>

namespace poolscope {

QLabel* createLabel(const QString& text, TextStyle textStyle)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (textStyle == TextStyle::Secondary)
        label->setForegroundRole(QPalette::PlaceholderText);
    if (textStyle == TextStyle::Bold) {
        QFont bold;
        bold.setBold(true);
        label->setFont(bold);
    }
    return label;
}

QLabel* createParagraph(const QString& text, TextStyle textStyle)
{
    QLabel* label = createLabel(text, textStyle);
    label->setWordWrap(true);
    return label;
}

QLabel* createBuddyLabel(QWidget* field, const QString& text)
{
    QLabel* label = createLabel(text);
    label->setBuddy(field);
    field->setAccessibleName(text);
    return label;
}

QPushButton* createButton(const QString& text, QObject* receiver, const std::function<void()>& action)
{
    auto* button = new QPushButton(text);
    QObject::connect(button, &QPushButton::clicked, receiver, action);
    return button;
}

QToolButton* createDisclosureButton(const QString& text)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({10, 10});
    button->setArrowType(Qt::RightArrow);
    QObject::connect(button, &QToolButton::toggled, button, [button](bool isExpanded) {
        button->setArrowType(isExpanded ? Qt::DownArrow : Qt::RightArrow);
    });
    return button;
}

QHBoxLayout* createRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        if (widget)
            row->addWidget(widget);
        else
            row->addStretch(1);
    }
    return row;
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    RenderStyle::fromWidget(*this).drawCard(painter, rect());
}

} // namespace poolscope
