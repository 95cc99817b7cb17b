#include "ui/widgets/Dialogs.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "ui/session/Preferences.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

namespace poolscope {
namespace {

QStringList execFileDialog(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QStringList paths = dialog.selectedFiles();
    preferences::setLastDirectory(QFileInfo(paths.value(0)).absolutePath());
    return paths;
}

QStringList execOpenDialog(QWidget* parent, const QString& title, const QString& filter,
                           QFileDialog::FileMode fileMode)
{
    QFileDialog dialog(parent, title, preferences::getLastDirectory(),
                       filter + ";;" + Tr::tr("All files (*)"));
    dialog.setFileMode(fileMode);
    return execFileDialog(dialog);
}

} // namespace

QString capitalizeMessage(const QString& message)
{
    // Paths and the names of parameters keep their case.
    static const QRegularExpression leadingWordPattern("^[a-z]+ ");
    return leadingWordPattern.match(message).hasMatch() ? message.front().toUpper() + message.mid(1)
                                                        : message;
}

void showError(QWidget* parent, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "Poolscope", {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(capitalizeMessage(message));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool runAndReportErrors(QWidget* parent, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Error& error) {
        showError(parent, error.getMessage());
        return false;
    }
}

QString promptSavePath(QWidget* parent, const QString& title, const QString& suggestedPath)
{
    const QString suffix = QFileInfo(suggestedPath).suffix();
    QFileDialog dialog(parent, title, preferences::getLastDirectory(),
                       Tr::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggestedPath);
    return execFileDialog(dialog).value(0);
}

QString promptOpenPath(QWidget* parent, const QString& title, const QString& filter)
{
    return execOpenDialog(parent, title, filter, QFileDialog::ExistingFile).value(0);
}

QStringList promptOpenPaths(QWidget* parent, const QString& title, const QString& filter)
{
    return execOpenDialog(parent, title, filter, QFileDialog::ExistingFiles);
}

} // namespace poolscope
