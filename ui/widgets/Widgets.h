#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

/// Factory functions for common widgets.
namespace poolscope {

enum class TextStyle { Normal, Secondary, Bold };

/// The label uses plain text, so that file contents are never interpreted as HTML.
QLabel* createLabel(const QString& text = {}, TextStyle textStyle = TextStyle::Normal);
/// A label with word wrap.
QLabel* createParagraph(const QString& text = {}, TextStyle textStyle = TextStyle::Normal);
/// A buddy label for `field`. Also sets the accessible name of `field`.
QLabel* createBuddyLabel(QWidget* field, const QString& text);
QPushButton* createButton(const QString& text, QObject* receiver, const std::function<void()>& action);
/// A checkable button whose arrow shows whether a section is expanded.
QToolButton* createDisclosureButton(const QString& text);

/// A horizontal layout. A null pointer adds a stretch.
QHBoxLayout* createRow(std::initializer_list<QWidget*> widgets);

/// A container with the same background and border as a chart.
class Card : public QWidget {
protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace poolscope
