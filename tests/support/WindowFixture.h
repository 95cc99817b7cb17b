#pragma once

#include "core/stats/Metric.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"
#include "ui/window/GuiApplication.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>

namespace poolscope {

/// Matches every warning except those caused by the offscreen platform or a missing runtime directory.
inline QRegularExpression getUnexpectedWarningPattern()
{
    return QRegularExpression("^(?!This plugin does not support|QStandardPaths)");
}

/// "name=value" for each metric. QCOMPARE can print these, but not a Report.
inline QStringList listMetricValues(const Report& report)
{
    QStringList values;
    for (const Metric& metric : getMetrics())
        values << metric.name + "=" + QString::number(metric.getValue(report), 'g', 17);
    return values;
}

/// Empty if the file cannot be opened.
inline QByteArray readFileContents(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The main window with isolated preferences, and helpers that simulate user input.
class WindowFixture {
public:
    WindowFixture() { QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, directory_.path()); }

    void openWindow(const std::optional<Scenario>& scenario, const FileVersion& file = {})
    {
        application_.reset();
        application_ = std::make_unique<GuiApplication>(scenario, file);
        std::ignore = QTest::qWaitForWindowActive(&getWindow());
    }
    void openWindow(const char* specification) { openWindow(parseScenario(specification)); }
    void closeWindow() { application_.reset(); }

    GuiApplication& getApplication() { return *application_; }
    Session& getSession() { return application_->getSession(); }
    MainWindow& getWindow() { return application_->getWindow(); }
    QString getPath(const QString& name) const { return directory_.filePath(name); }

    template <class Widget>
    Widget* findWidget(const QString& name = {})
    {
        auto* widget = getWindow().findChild<Widget*>(name);
        if (!widget)
            qFatal("the window has no %s", qPrintable(name));
        return widget;
    }

    void typeText(const QString& name, const QString& text)
    {
        auto* field = findWidget<QLineEdit>(name);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    void selectComboItem(const QString& name, int index)
    {
        auto* comboBox = findWidget<QComboBox>(name);
        comboBox->setCurrentIndex(index);
        emit comboBox->activated(index);
    }

    /// The first visible button whose text starts with `text`; null if there is none.
    QPushButton* findButton(const QString& text)
    {
        for (QPushButton* button : getWindow().findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text().remove('&').startsWith(text))
                return button;
        }
        return nullptr;
    }

    /// Triggers the first action whose text starts with `text`.
    void triggerAction(const QString& text)
    {
        for (QAction* action : getWindow().findChildren<QAction*>()) {
            if (action->text().remove('&').startsWith(text) && !action->menu())
                return action->trigger();
        }
        qFatal("the window has no action %s", qPrintable(text));
    }

    /// Drops files of the temporary directory on the window.
    void dropFiles(const QStringList& names)
    {
        QList<QUrl> urls;
        for (const QString& name : names)
            urls << QUrl::fromLocalFile(getPath(name));
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent enterEvent({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&getWindow(), &enterEvent);
        QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&getWindow(), &event);
        QApplication::processEvents();
    }

    /// Pauses the run and advances virtual time by `length`.
    bool advanceTime(Duration length)
    {
        getSession().setPaused(true);
        getSession().skip(length);
        return waitUntil([this] { return !getSession().getSnapshot().skipProgress; });
    }

    /// Calls `action` on the next modal dialog of this type, once it is open.
    template <class Dialog>
    void handleNextDialog(const std::function<void(Dialog&)>& action)
    {
        auto* timer = new QTimer(&getWindow());
        QObject::connect(timer, &QTimer::timeout, timer, [timer, action] {
            if (auto* dialog = dynamic_cast<Dialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                action(*dialog);
            }
        });
        timer->start(10);
    }

    /// Accepts the next file dialog with the path of `name` in the temporary directory.
    void acceptNextSaveDialog(const QString& name)
    {
        handleNextDialog<QFileDialog>([this, name](QFileDialog& dialog) {
            dialog.setOption(QFileDialog::DontConfirmOverwrite);
            // A selected file takes precedence over the text of the field.
            dialog.findChild<QListView*>("listView")->clearSelection();
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(getPath(name));
            static_cast<QDialog&>(dialog).accept();
        });
    }

private:
    QTemporaryDir directory_;
    std::unique_ptr<GuiApplication> application_;
};

} // namespace poolscope
