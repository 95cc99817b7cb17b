#include "ui/window/ExportDialog.h"

#include "core/base/Tr.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

#include <chrono>
#include <utility>

namespace poolscope {

ExportDialog::ExportDialog(ExportPage page, const ExportPreferences& initialValues, QWidget* parent)
    : QDialog(parent), page_(std::move(page)), contentComboBox_(new QComboBox),
      titleEdit_(new QLineEdit(page_.title)), captionCheckBox_(new QCheckBox(Tr::tr("Ca&ption"))),
      captionEdit_(new QPlainTextEdit(page_.caption)), tableCheckBox_(new QCheckBox(Tr::tr("Ta&ble"))),
      footnotesCheckBox_(new QCheckBox(Tr::tr("Pa&rameters"))), sizePresetComboBox_(new QComboBox),
      widthSpinBox_(new QSpinBox), heightSpinBox_(new QSpinBox), textSizeComboBox_(new QComboBox),
      colorSchemeComboBox_(new QComboBox), formatComboBox_(new QComboBox), previewLabel_(new QLabel)
{
    setWindowTitle(Tr::tr("Export a picture"));
    previewLabel_->setFixedSize(672, 420);
    previewLabel_->setAlignment(Qt::AlignCenter);
    previewLabel_->setAccessibleName(Tr::tr("Preview"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* saveButton = buttons->addButton(Tr::tr("&Save…"), QDialogButtonBox::AcceptRole);
    connect(buttons->addButton(Tr::tr("&Copy to clipboard"), QDialogButtonBox::ActionRole),
            &QPushButton::clicked, this, [this] { done(Copy); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout;
    auto* grid = new QGridLayout(this);
    grid->addLayout(form, 0, 0);
    addContentRows(*form, initialValues);
    addSizeRows(*form, initialValues.options.size);
    addStyleRows(*form, initialValues);
    grid->addWidget(previewLabel_, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    saveButton->setDefault(true);
    titleEdit_->setFocus();
    titleEdit_->selectAll();

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(std::chrono::milliseconds(120));
    connect(&previewTimer_, &QTimer::timeout, this, &ExportDialog::updatePreview);
    const auto schedulePreview = [this] { previewTimer_.start(); };
    for (QComboBox* comboBox : {contentComboBox_, textSizeComboBox_, colorSchemeComboBox_})
        connect(comboBox, &QComboBox::currentIndexChanged, this, schedulePreview);
    for (QCheckBox* checkBox : {captionCheckBox_, tableCheckBox_, footnotesCheckBox_})
        connect(checkBox, &QCheckBox::toggled, this, schedulePreview);
    for (QSpinBox* spinBox : {widthSpinBox_, heightSpinBox_})
        connect(spinBox, &QSpinBox::valueChanged, this, schedulePreview);
    connect(titleEdit_, &QLineEdit::textChanged, this, schedulePreview);
    connect(captionEdit_, &QPlainTextEdit::textChanged, this, schedulePreview);
    updatePreview();
}

ExportPage ExportDialog::createExportPage() const
{
    ExportPage page = page_;
    if (const int index = contentComboBox_->currentData().toInt(); index >= 0)
        page = page_.copyWithPanel(index < std::ssize(page_.panels)
                                       ? page_.panels[index]
                                       : page_.extraPanels.at(index - page_.panels.size()));
    page.title = getTitle();
    page.caption = captionCheckBox_->isChecked() ? getCaption() : QString();
    if (!tableCheckBox_->isChecked())
        page.table.clear();
    if (!footnotesCheckBox_->isChecked())
        page.footnotes.clear();
    return page;
}

QString ExportDialog::getTitle() const
{
    return titleEdit_->text().trimmed();
}

QString ExportDialog::getCaption() const
{
    return captionEdit_->toPlainText().trimmed();
}

QString ExportDialog::getSuffix() const
{
    return imageFormats.at(formatComboBox_->currentIndex()).suffix;
}

ExportOptions ExportDialog::getExportOptions() const
{
    return {getImageSize(), static_cast<RenderStyle::ColorScheme>(colorSchemeComboBox_->currentIndex()),
            static_cast<TextSize>(textSizeComboBox_->currentIndex())};
}

ExportPreferences ExportDialog::getPreferences() const
{
    // The first item is the open view itself, whatever its name.
    return {getExportOptions(),
            imageFormats.at(formatComboBox_->currentIndex()).format,
            contentComboBox_->currentIndex() > 0 ? contentComboBox_->currentText() : QString(),
            captionCheckBox_->isChecked(),
            tableCheckBox_->isChecked(),
            footnotesCheckBox_->isChecked()};
}

void ExportDialog::addContentRows(QFormLayout& form, const ExportPreferences& initialValues)
{
    if (page_.panels.size() > 1)
        contentComboBox_->addItem(Tr::tr("All charts"), -1);
    for (int i = 0; const auto* panels : {&page_.panels, &page_.extraPanels}) {
        for (const ExportPanel& panel : *panels)
            contentComboBox_->addItem(panel.name, i++);
    }
    contentComboBox_->setCurrentIndex(std::max(0, contentComboBox_->findText(initialValues.panelName)));
    contentComboBox_->setObjectName("content");
    titleEdit_->setObjectName("title");
    titleEdit_->setMinimumWidth(40 * fontMetrics().averageCharWidth());
    captionEdit_->setAccessibleName(Tr::tr("Caption"));
    captionEdit_->setTabChangesFocus(true);
    captionEdit_->setFixedHeight(6 * fontMetrics().lineSpacing());
    captionEdit_->setEnabled(initialValues.includesCaption);
    connect(captionCheckBox_, &QCheckBox::toggled, captionEdit_, &QWidget::setEnabled);
    captionCheckBox_->setObjectName("caption");
    captionCheckBox_->setChecked(initialValues.includesCaption);
    tableCheckBox_->setObjectName("table");
    tableCheckBox_->setChecked(initialValues.includesTable);
    footnotesCheckBox_->setObjectName("footnotes");
    footnotesCheckBox_->setChecked(initialValues.includesFootnotes);

    form.addRow(Tr::tr("C&ontent"), contentComboBox_);
    form.addRow(Tr::tr("&Title"), titleEdit_);
    form.addRow(captionCheckBox_, captionEdit_);
    form.addRow(tableCheckBox_);
    form.addRow(footnotesCheckBox_);
    form.setRowVisible(contentComboBox_, contentComboBox_->count() > 1);
    form.setRowVisible(tableCheckBox_, !page_.table.isEmpty());
    form.setRowVisible(footnotesCheckBox_, !page_.footnotes.isEmpty());
}

void ExportDialog::addSizeRows(QFormLayout& form, QSize initialSize)
{
    sizePresetComboBox_->setObjectName("sizePreset");
    sizePresetComboBox_->setPlaceholderText(Tr::tr("Custom"));
    sizePresetComboBox_->addItem(Tr::tr("Slide, 16:9"), slideSize);
    sizePresetComboBox_->addItem(Tr::tr("Slide, 4:3"), QSize(1600, 1200));
    sizePresetComboBox_->addItem(Tr::tr("Figure, as tall as its content"), ExportOptions().size);
    connect(sizePresetComboBox_, &QComboBox::activated, this,
            [this](int index) { setImageSize(sizePresetComboBox_->itemData(index).toSize()); });
    widthSpinBox_->setRange(minImageSize, maxImageSize);
    heightSpinBox_->setRange(minImageSize - 1, maxImageSize);
    heightSpinBox_->setSpecialValueText(Tr::tr("To suit"));
    for (QSpinBox* spinBox : {widthSpinBox_, heightSpinBox_}) {
        spinBox->setSuffix(" px");
        spinBox->setSingleStep(100);
        spinBox->setKeyboardTracking(false);
        connect(spinBox, &QSpinBox::valueChanged, this, &ExportDialog::selectMatchingSizePreset);
    }
    setImageSize(initialSize);

    form.addRow(Tr::tr("Si&ze"), sizePresetComboBox_);
    form.addRow(Tr::tr("&Width"), widthSpinBox_);
    form.addRow(Tr::tr("&Height"), heightSpinBox_);
}

void ExportDialog::addStyleRows(QFormLayout& form, const ExportPreferences& initialValues)
{
    textSizeComboBox_->setObjectName("textSize");
    textSizeComboBox_->addItems({Tr::tr("Normal"), Tr::tr("Large"), Tr::tr("Extra large")});
    textSizeComboBox_->setCurrentIndex(std::to_underlying(initialValues.options.textSize));
    colorSchemeComboBox_->addItems({Tr::tr("Light"), Tr::tr("Dark")});
    colorSchemeComboBox_->setCurrentIndex(std::to_underlying(initialValues.options.colorScheme));
    for (const ImageFormatInfo& info : imageFormats)
        formatComboBox_->addItem(info.displayName);
    formatComboBox_->setCurrentIndex(std::to_underlying(initialValues.format));

    form.addRow(Tr::tr("Te&xt size"), textSizeComboBox_);
    form.addRow(Tr::tr("Co&lours"), colorSchemeComboBox_);
    form.addRow(Tr::tr("&Format"), formatComboBox_);
}

QSize ExportDialog::getImageSize() const
{
    return {widthSpinBox_->value(), heightSpinBox_->value() < minImageSize ? 0 : heightSpinBox_->value()};
}

void ExportDialog::setImageSize(QSize size)
{
    widthSpinBox_->setValue(size.width());
    heightSpinBox_->setValue(size.height());
}

void ExportDialog::selectMatchingSizePreset()
{
    sizePresetComboBox_->setCurrentIndex(sizePresetComboBox_->findData(getImageSize()));
}

void ExportDialog::updatePreview()
{
    const ExportPage page = createExportPage();
    ExportOptions previewOptions = getExportOptions();
    previewOptions.size = previewOptions.computePixelSize(page).scaled(
        previewLabel_->size() * devicePixelRatioF(), Qt::KeepAspectRatio);
    QPixmap pixmap = QPixmap::fromImage(RenderedImage(page, ImageFormat::Png, previewOptions).getImage());
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    previewLabel_->setPixmap(pixmap);
}

} // namespace poolscope
