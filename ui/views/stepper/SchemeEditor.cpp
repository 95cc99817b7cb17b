#include "ui/views/stepper/SchemeEditor.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/config/SchemeCompiler.h"
#include "ui/session/Session.h"
#include "ui/views/stepper/PseudocodeView.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QStackedLayout>
#include <QTextBlock>

#include <utility>

namespace poolscope {

using checker::SchemeProgram;

SchemeEditor::SchemeEditor(Session& session, const checker::Stepper& stepper)
    : session_(session), program_(session.getSettings().scheme), programComboBox_(new QComboBox),
      textButton_(new QPushButton(Tr::tr("Edit as te&xt"))), listing_(new PseudocodeView(stepper)),
      textEdit_(new QPlainTextEdit), errorLabel_(createParagraph({}, TextStyle::Bold))
{
    // In the order of SchemeProgram::Kind. The item of an edited program is added with the first edit.
    programComboBox_->addItems({Tr::tr("The article's"), Tr::tr("Repaired")});
    programComboBox_->setObjectName("scheme");
    textButton_->setCheckable(true);
    textEdit_->setObjectName("schemeText");
    textEdit_->setAccessibleName(Tr::tr("The scheme as text"));
    textEdit_->setFont(PseudocodeView::createCodeFont(font()));
    textEdit_->setLineWrapMode(QPlainTextEdit::NoWrap);
    textEdit_->setTabChangesFocus(true);
    errorLabel_->setObjectName("schemeError");
    errorLabel_->setMinimumWidth(1);

    auto* scrollArea = new QScrollArea;
    scrollArea->setWidget(listing_);
    scrollArea->setWidgetResizable(true);
    scrollArea->setFrameShape(QFrame::NoFrame);
    scrollArea->setFocusPolicy(Qt::NoFocus);
    auto* textPage = new QWidget;
    auto* textColumn = new QVBoxLayout(textPage);
    textColumn->setContentsMargins({});
    textColumn->addWidget(textEdit_, 1);
    textColumn->addWidget(createParagraph(
        Tr::tr("wait and work each have acquire(), tryAcquire() and release(). The other statements are "
               "beginWait() and processItem(). Indent a block under if, else or atomic; # starts a comment."),
        TextStyle::Secondary));
    auto* pages = new QStackedLayout;
    QLabel* hintLabel = createLabel(Tr::tr("Untick or drag a line."), TextStyle::Secondary);
    hintLabel->setMinimumWidth(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(createRow({createBuddyLabel(programComboBox_, Tr::tr("Scheme")), programComboBox_,
                                 textButton_, hintLabel, nullptr}));
    column->addLayout(pages, 1);
    column->addWidget(errorLabel_);
    pages->addWidget(scrollArea);
    pages->addWidget(textPage);

    // Every applied edit restarts the run and is an undo step, so a pause in typing triggers it.
    typingTimer_.setSingleShot(true);
    typingTimer_.setInterval(300ms);
    connect(&typingTimer_, &QTimer::timeout, this, &SchemeEditor::applyText);
    connect(textEdit_, &QPlainTextEdit::textChanged, &typingTimer_, qOverload<>(&QTimer::start));
    connect(textButton_, &QPushButton::toggled, this, [=, this](bool isText) {
        pages->setCurrentIndex(isText ? 1 : 0);
        hintLabel->setHidden(isText);
        if (isText)
            textEdit_->setFocus();
        else
            applyText();
    });
    connect(programComboBox_, &QComboBox::activated, this, &SchemeEditor::selectProgram);
    connect(listing_, &PseudocodeView::lineActivated, this, &SchemeEditor::editLine);
    connect(listing_, &PseudocodeView::sourceEdited, this, [this](const QString& source) {
        textEdit_->setPlainText(source);
        applyText();
    });
    connect(listing_, &PseudocodeView::selectionMoved, this, [this, scrollArea](int lineIndex) {
        scrollArea->ensureVisible(0, listing_->getLineRect(lineIndex).center().y(), 0, 24);
    });
    connect(&session, &Session::settingsChanged, this, [this] {
        if (session_.getSettings().scheme != program_)
            showProgram();
    });
    connect(&session, &Session::opened, this, &SchemeEditor::showProgram);
    showProgram();
}

void SchemeEditor::copyDraft(const SchemeEditor& source)
{
    if (!source.editedSource_.isEmpty())
        storeEditedSource(source.editedSource_);
    textEdit_->setPlainText(source.textEdit_->toPlainText());
    textButton_->setChecked(source.textButton_->isChecked());
}

void SchemeEditor::showListing()
{
    textButton_->setChecked(false);
}

void SchemeEditor::applyText()
{
    typingTimer_.stop();
    try {
        // Set first, so that the change of settings does not replace the text under the cursor.
        program_ = SchemeProgram::parse(textEdit_->toPlainText());
        session_.setParameter(getParameter("scheme"), program_.toString());
        showError({});
    } catch (const Error& error) {
        program_ = session_.getSettings().scheme;
        showError(Tr::tr("%1. The previous scheme stays in use.").arg(capitalizeMessage(error.getMessage())));
        if (const auto* syntaxError = dynamic_cast<const scheme::SyntaxError*>(&error))
            highlightLine(syntaxError->getLineIndex());
        textButton_->setChecked(true);
    }
    updateComboBox();
}

void SchemeEditor::showProgram()
{
    program_ = session_.getSettings().scheme;
    textEdit_->setPlainText(program_.getSource());
    typingTimer_.stop();
    showError({});
    updateComboBox();
}

void SchemeEditor::updateComboBox()
{
    if (program_.getKind() == SchemeProgram::Kind::Edited)
        storeEditedSource(program_.getSource());
    programComboBox_->setCurrentIndex(std::to_underlying(program_.getKind()));
}

void SchemeEditor::storeEditedSource(const QString& source)
{
    if (std::exchange(editedSource_, source).isEmpty())
        programComboBox_->addItem(Tr::tr("Edited"));
}

void SchemeEditor::showError(const QString& message)
{
    errorLabel_->setText(message);
    errorLabel_->setHidden(message.isEmpty());
    textEdit_->setExtraSelections({});
}

void SchemeEditor::highlightLine(int lineIndex)
{
    QTextEdit::ExtraSelection selection{QTextCursor(textEdit_->document()->findBlockByNumber(lineIndex)), {}};
    selection.format.setBackground(RenderStyle::fromWidget(*this).getColor(ColorRole::Dropped, 0.2));
    selection.format.setProperty(QTextFormat::FullWidthSelection, true);
    textEdit_->setExtraSelections({selection});
}

void SchemeEditor::selectProgram(int index)
{
    textEdit_->setPlainText(
        SchemeProgram::fromString(QStringList{"article", "repaired", editedSource_}.at(index)).getSource());
    applyText();
}

void SchemeEditor::editLine(int lineIndex)
{
    textButton_->setChecked(true);
    QTextCursor cursor(textEdit_->document()->findBlockByNumber(lineIndex));
    cursor.movePosition(QTextCursor::EndOfBlock);
    textEdit_->setTextCursor(cursor);
}

} // namespace poolscope
