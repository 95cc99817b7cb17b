#pragma once

#include "core/checker/Stepper.h"
#include "ui/render/RenderStyle.h"
#include "ui/views/stepper/SchemeEdits.h"

#include <QWidget>

namespace poolscope {

/// The listing of the scheme under its permit counts, with each consumer's marker on its line. A line can be
/// toggled by its check box, and moved by dragging.
class PseudocodeView : public QWidget {
    Q_OBJECT

public:
    explicit PseudocodeView(const checker::Stepper& stepper);

    static QFont createCodeFont(QFont font);
    static double computeMinHeight(const checker::SchemeProgram& program);
    /// Paints the view on any paint device, for export.
    static void paint(QPainter& painter, const QRectF& area, const RenderStyle& style,
                      const checker::Stepper& stepper, int selectedConsumer = 0);

    /// The number of the consumer that Enter steps, or 0 if there is none.
    int getSelectedConsumer() const;
    void selectConsumer(int number);
    /// Index -1 is the row of the waiting consumers.
    QRect getLineRect(int lineIndex) const;
    QRect getCheckBoxRect(int lineIndex) const;

    QSize minimumSizeHint() const override;

signals:
    void consumerActivated(int number);
    /// A negative `stepCount` seeks backwards.
    void seekRequested(int stepCount);
    void sourceEdited(const QString& source);
    /// The user double-clicked the line to type in it.
    void lineActivated(int lineIndex);
    /// The selected consumer is now on this line.
    void selectionMoved(int lineIndex);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QStringList lines;
        QPointF startPosition;
        int lineIndex;
        /// Set once the pointer has moved far enough.
        std::optional<LineMove> move{};
    };

    void paintCheckBoxes(QPainter& painter, const RenderStyle& style) const;

    const checker::Stepper& stepper_;
    int selectedConsumer_ = 1;
    std::optional<Drag> drag_;
};

} // namespace poolscope
