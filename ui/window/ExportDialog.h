#pragma once

#include "ui/render/RenderedImage.h"
#include "ui/session/Preferences.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace poolscope {

/// Selects the content and options of an image export, with a preview. exec() returns Save, Copy or Rejected.
class ExportDialog : public QDialog {
public:
    enum ResultCode { Save = QDialog::Accepted, Copy };

    ExportDialog(ExportPage page, const ExportPreferences& initialValues, QWidget* parent);

    ExportPage createExportPage() const;
    QString getTitle() const;
    QString getCaption() const;
    QString getSuffix() const;
    ExportOptions getExportOptions() const;
    ExportPreferences getPreferences() const;

private:
    void addContentRows(QFormLayout& form, const ExportPreferences& initialValues);
    void addSizeRows(QFormLayout& form, QSize initialSize);
    void addStyleRows(QFormLayout& form, const ExportPreferences& initialValues);
    QSize getImageSize() const;
    void setImageSize(QSize size);
    void selectMatchingSizePreset();
    void updatePreview();

    ExportPage page_;
    QComboBox* contentComboBox_;
    QLineEdit* titleEdit_;
    QCheckBox* captionCheckBox_;
    QPlainTextEdit* captionEdit_;
    QCheckBox* tableCheckBox_;
    QCheckBox* footnotesCheckBox_;
    QComboBox* sizePresetComboBox_;
    QSpinBox* widthSpinBox_;
    QSpinBox* heightSpinBox_;
    QComboBox* textSizeComboBox_;
    QComboBox* colorSchemeComboBox_;
    QComboBox* formatComboBox_;
    QLabel* previewLabel_;
    /// Coalesces the preview updates of consecutive edits.
    QTimer previewTimer_;
};

} // namespace poolscope
