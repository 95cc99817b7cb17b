#include "ui/views/stepper/PseudocodeView.h"

#include "core/base/Tr.h"
#include "core/config/SchemeCompiler.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace poolscope {
namespace {

using checker::ProgramCounter;
using checker::SemaphoreId;
using checker::Stepper;

constexpr double headerHeight = 54;
constexpr double listingPadding = 8;
constexpr double minRowHeight = 23;
constexpr double maxRowHeight = 34;
/// The check box and the line number.
constexpr double gutterWidth = 50;
constexpr double markerPitch = 29;
constexpr double minMarkerAreaWidth = 140;
constexpr int waitingLineIndex = -1;

int getLineIndex(const Stepper& stepper, ProgramCounter programCounter)
{
    return programCounter == checker::waiting
               ? waitingLineIndex
               : stepper.getProgram().getInstructions()[programCounter].lineIndex;
}

struct Marker {
    Stepper::Consumer consumer;
    QRectF area;
};

/// The geometry of a listing in `area`.
struct ListingLayout {
    ListingLayout(const Stepper& stepper, const QRectF& viewArea, const RenderStyle& style)
        : lines(stepper.getProgram().getLines()), area(viewArea),
          codeFont(PseudocodeView::createCodeFont(style.font)),
          characterWidth(QFontMetricsF(codeFont).horizontalAdvance('0')),
          rowHeight(std::min(maxRowHeight, (area.height() - headerHeight - listingPadding) /
                                               static_cast<double>(lines.size() + 1)))
    {
        const auto maxLength = std::ranges::max(lines, {}, &QString::size).size();
        codeWidth = std::min(characterWidth * static_cast<double>(std::max<qsizetype>(maxLength, 20) + 1),
                             getRowArea(0).width() - gutterWidth - minMarkerAreaWidth);
        std::map<int, int> markerCounts;
        for (const Stepper::Consumer& consumer : stepper.getConsumers()) {
            const int lineIndex = getLineIndex(stepper, consumer.programCounter);
            const QRectF row = getRowArea(lineIndex);
            const QRectF markerRect(row.left() + gutterWidth + codeWidth +
                                        markerPitch * markerCounts[lineIndex]++,
                                    row.center().y() - 10, 25, 20);
            // The margin is for the annotation.
            if (markerRect.right() + 48 <= row.right())
                markers.push_back({consumer, markerRect});
            else
                ++hiddenCounts[lineIndex];
        }
    }

    QRectF getRowArea(int lineIndex) const
    {
        return {area.left() + listingPadding, area.top() + headerHeight + rowHeight * (lineIndex + 1),
                area.width() - 2 * listingPadding, rowHeight};
    }
    QRectF getCodeArea(int lineIndex) const
    {
        return {getRowArea(lineIndex).topLeft() + QPointF(gutterWidth, 0), QSizeF(codeWidth, rowHeight)};
    }
    QRectF getCheckBoxArea(int lineIndex) const
    {
        return {getRowArea(lineIndex).left() + 4, getRowArea(lineIndex).center().y() - 7, 14, 14};
    }
    /// In lines from the top of line 0.
    double toLinePosition(double y) const { return (y - getRowArea(0).top()) / rowHeight; }
    /// Empty unless `position` is on a line that has text.
    std::optional<int> findLine(QPointF position) const
    {
        const int index = static_cast<int>(std::floor(toLinePosition(position.y())));
        return lines.value(index).trimmed().isEmpty() ? std::nullopt : std::optional(index);
    }

    QStringList lines;
    QRectF area;
    QFont codeFont;
    double characterWidth;
    double rowHeight;
    double codeWidth = 0;
    std::vector<Marker> markers;
    /// For each line, the number of markers that do not fit.
    std::map<int, int> hiddenCounts;
};

ListingLayout createListingLayout(const Stepper& stepper, const QWidget& widget)
{
    return {stepper, widget.rect(), RenderStyle::fromWidget(widget)};
}

void paintPermits(QPainter& painter, const QRectF& area, const RenderStyle& style,
                  const QString& titlePattern, ColorRole colorRole, int availableCount, int limit)
{
    const QRectF top(area.topLeft(), QSizeF(area.width(), 22));
    drawLabel(painter, top, Qt::AlignLeft, titlePattern.arg(availableCount).arg(limit), style.bold,
              style.text);
    painter.setPen(QPen(style.getColor(colorRole), 1.2));
    for (int i = 0; i < limit && 13 * limit <= area.width(); ++i) {
        painter.setBrush(i < availableCount ? QBrush(style.getColor(colorRole)) : Qt::NoBrush);
        painter.drawRoundedRect(QRectF(area.left() + 13 * i + 0.5, top.bottom() + 3.5, 9, 14), 2, 2);
    }
}

void paintCounts(QPainter& painter, const QRectF& area, const RenderStyle& style, const checker::State& state)
{
    const checker::PermitLimits limits = state.getLimits();
    const QRectF columnRect(area.left() + 14, area.top() + 8, (area.width() - 28) / 3 - 8, headerHeight);
    paintPermits(painter, columnRect, style, Tr::tr("wait: %1 of %2 free"), ColorRole::Waiting,
                 state.getAvailableCount(SemaphoreId::Wait), limits.maxWait);
    paintPermits(painter, columnRect.translated(columnRect.width() + 8, 0), style,
                 Tr::tr("work: %1 of %2 free"), ColorRole::Working,
                 state.getAvailableCount(SemaphoreId::Work), limits.maxWork);
    const QRectF countRect(columnRect.left() + 2 * columnRect.width() + 16, columnRect.top(),
                           columnRect.width() + 8, 22);
    drawLabel(painter, countRect, Qt::AlignLeft, Tr::tr("in steps 1 to 5: %1").arg(state.getConsumerCount()),
              style.bold,
              state.hasViolation(checker::Violation::OverBound) ? style.getColor(ColorRole::Dropped)
                                                                : style.text);
    drawLabel(painter, countRect.translated(0, 20), Qt::AlignLeft,
              Tr::tr("claimed bound: %1").arg(limits.getClaimedBound()), style.font, style.secondaryText);
}

/// Highlights the lines that the last step executed, in the color of a fault if it reached a violation.
void paintExecutedLines(QPainter& painter, const ListingLayout& layout, const RenderStyle& style,
                        const Stepper::Step& step)
{
    const QColor color = blendColors(
        style.background, step.violations.empty() ? style.accent : style.getColor(ColorRole::Dropped), 0.16);
    if (step.from == checker::waiting)
        painter.fillRect(layout.getRowArea(waitingLineIndex), color);
    for (const checker::ExecutedInstruction& executed : step.instructions)
        painter.fillRect(layout.getRowArea(executed.instruction.lineIndex), color);
}

void paintCode(QPainter& painter, const ListingLayout& layout, const RenderStyle& style)
{
    drawLabel(painter, layout.getCodeArea(waitingLineIndex), Qt::AlignLeft, Tr::tr("wait for an item"),
              layout.codeFont, style.secondaryText);
    for (int index = 0; index < layout.lines.size(); ++index) {
        const QString& text = layout.lines[index];
        const QRectF row = layout.getRowArea(index);
        if (!text.startsWith(' '))
            painter.fillRect(QRectF(row.left(), std::round(row.top()), row.width(), 1), style.gridLine);
        drawLabel(painter, QRectF(row.topLeft(), QSizeF(gutterWidth - 10, row.height())), Qt::AlignRight,
                  QString::number(index + 1), style.small, style.secondaryText);
        // Offsets replace the spaces around the code, which SVG would collapse.
        const auto paintPart = [&](qsizetype begin, qsizetype end, const QColor& color) {
            const QRectF partArea = layout.getCodeArea(index).adjusted(
                QFontMetricsF(layout.codeFont).horizontalAdvance(text.left(begin)), 0, 0, 0);
            if (partArea.width() > 0)
                drawLabel(painter, partArea, Qt::AlignLeft, text.mid(begin, end - begin).trimmed(),
                          layout.codeFont, color);
        };
        const qsizetype commentStart = text.section('#', 0, 0).size();
        paintPart(scheme::SourceLine(text).indent, commentStart, style.text);
        paintPart(commentStart, text.size(), style.secondaryText);
    }
}

void paintMarkers(QPainter& painter, const ListingLayout& layout, const RenderStyle& style,
                  const Stepper& stepper, int selectedConsumer)
{
    const checker::State& state = stepper.getState();
    std::map<int, QString> annotations;
    for (const auto& [consumer, markerRect] : layout.markers) {
        const bool isBlocked = !state.canMove(consumer.programCounter);
        const bool isWorking = state.isOperationAt(consumer.programCounter, checker::Operation::ProcessItem);
        const ColorRole colorRole = consumer.programCounter == checker::waiting ? ColorRole::Waiting
                                    : isWorking                                 ? ColorRole::Working
                                    : isBlocked                                 ? ColorRole::Blocked
                                                                                : ColorRole::Produced;
        painter.setPen(consumer.number == selectedConsumer ? QPen(style.text, 2)
                                                           : QPen(style.getColor(colorRole), 1.2));
        painter.setBrush(style.getColor(colorRole, 0.28));
        painter.drawRoundedRect(markerRect, isBlocked ? 2 : 10, isBlocked ? 2 : 10);
        drawLabel(painter, markerRect, Qt::AlignHCenter, QString::number(consumer.number), style.small,
                  style.text);
        if (isBlocked)
            annotations[getLineIndex(stepper, consumer.programCounter)] = getLabel(GaugeId::Blocked);
    }
    for (const auto& [lineIndex, hiddenCount] : layout.hiddenCounts)
        annotations[lineIndex] = QString("+%1").arg(hiddenCount);
    for (const auto& [lineIndex, annotation] : annotations)
        drawLabel(painter, layout.getRowArea(lineIndex).adjusted(0, 0, -2, 0), Qt::AlignRight, annotation,
                  style.small, style.secondaryText);
}

} // namespace

PseudocodeView::PseudocodeView(const Stepper& stepper) : stepper_(stepper)
{
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(Tr::tr("The scheme as pseudocode"));
    setAccessibleDescription(
        Tr::tr("Up and Down choose a consumer, Enter moves it, and Left and Right go back and forward."));
}

QFont PseudocodeView::createCodeFont(QFont font)
{
    font.setFamilies({"DejaVu Sans Mono", "Menlo", "Consolas", "monospace"});
    return font;
}

double PseudocodeView::computeMinHeight(const checker::SchemeProgram& program)
{
    return headerHeight + listingPadding + minRowHeight * static_cast<double>(program.getLines().size() + 1);
}

void PseudocodeView::paint(QPainter& painter, const QRectF& area, const RenderStyle& style,
                           const Stepper& stepper, int selectedConsumer)
{
    const ListingLayout layout(stepper, area, style);
    style.drawCard(painter, area);
    paintCounts(painter, area, style, stepper.getState());
    if (const Stepper::Step* step = stepper.getLastStep())
        paintExecutedLines(painter, layout, style, *step);
    paintCode(painter, layout, style);
    paintMarkers(painter, layout, style, stepper, selectedConsumer);
}

int PseudocodeView::getSelectedConsumer() const
{
    const auto& consumers = stepper_.getConsumers();
    if (std::ranges::contains(consumers, selectedConsumer_, &Stepper::Consumer::number))
        return selectedConsumer_;
    return consumers.empty() ? 0 : consumers.back().number;
}

void PseudocodeView::selectConsumer(int number)
{
    selectedConsumer_ = number;
    updateGeometry();
    update();
    const auto& consumers = stepper_.getConsumers();
    const auto selected = std::ranges::find(consumers, number, &Stepper::Consumer::number);
    if (selected != consumers.end())
        emit selectionMoved(getLineIndex(stepper_, selected->programCounter));
}

QRect PseudocodeView::getLineRect(int lineIndex) const
{
    return createListingLayout(stepper_, *this).getCodeArea(lineIndex).toRect();
}

QRect PseudocodeView::getCheckBoxRect(int lineIndex) const
{
    return createListingLayout(stepper_, *this).getCheckBoxArea(lineIndex).toRect();
}

QSize PseudocodeView::minimumSizeHint() const
{
    return {420, static_cast<int>(computeMinHeight(stepper_.getProgram()))};
}

void PseudocodeView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const RenderStyle renderStyle = RenderStyle::fromWidget(*this);
    paint(painter, rect(), renderStyle, stepper_, getSelectedConsumer());
    paintCheckBoxes(painter, renderStyle);
    if (drag_ && drag_->move) {
        const ListingLayout layout(stepper_, rect(), renderStyle);
        const double indent = layout.characterWidth * computeMovedIndent(drag_->lines, *drag_->move);
        const QRectF target = layout.getCodeArea(drag_->move->toIndex);
        painter.setPen(QPen(renderStyle.accent, 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(layout.getCodeArea(drag_->lineIndex).adjusted(-3, 2, 0, -2));
        painter.fillRect(QRectF(target.left() + indent, target.top() - 1, target.width() - indent, 3),
                         renderStyle.accent);
    }
    drawFocusRing(painter, *this);
}

void PseudocodeView::paintCheckBoxes(QPainter& painter, const RenderStyle& style) const
{
    const ListingLayout layout(stepper_, rect(), style);
    painter.setBrush(Qt::NoBrush);
    for (int index = 0; index < layout.lines.size(); ++index) {
        const scheme::SourceLine line(layout.lines[index]);
        if (line.code.isEmpty())
            continue;
        const QRectF box = layout.getCheckBoxArea(index);
        painter.setPen(QPen(style.secondaryText, 1));
        painter.drawRoundedRect(box, 2, 2);
        painter.setPen(QPen(style.accent, 1.8));
        if (!line.isDisabled)
            painter.drawPolyline(QPolygonF({{3, 7}, {6, 10.5}, {11, 3.5}}).translated(box.topLeft()));
    }
}

void PseudocodeView::mousePressEvent(QMouseEvent* event)
{
    drag_.reset();
    update();
    if (event->button() != Qt::LeftButton)
        return;
    const ListingLayout layout = createListingLayout(stepper_, *this);
    for (const auto& [consumer, markerRect] : layout.markers) {
        if (markerRect.contains(event->position()))
            return emit consumerActivated(consumer.number);
    }
    const std::optional<int> index = layout.findLine(event->position());
    if (index && layout.getCheckBoxArea(*index).adjusted(-4, -4, 4, 4).contains(event->position()))
        emit sourceEdited(toggleLine(layout.lines, *index).join('\n'));
    else if (index && layout.getCodeArea(*index).contains(event->position()))
        drag_ = Drag{layout.lines, event->position(), *index};
}

void PseudocodeView::mouseMoveEvent(QMouseEvent* event)
{
    if (!drag_)
        return;
    const QPointF offset = event->position() - drag_->startPosition;
    if (!drag_->move && offset.manhattanLength() < QApplication::startDragDistance())
        return;
    const ListingLayout layout = createListingLayout(stepper_, *this);
    drag_->move = LineMove{drag_->lineIndex,
                           std::clamp(qRound(layout.toLinePosition(event->position().y())), 0,
                                      static_cast<int>(drag_->lines.size())),
                           qRound(offset.x() / (scheme::indentWidth * layout.characterWidth))};
    update();
}

void PseudocodeView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (const auto drag = std::exchange(drag_, {}); drag && drag->move)
        emit sourceEdited(moveLine(drag->lines, *drag->move).join('\n'));
    update();
}

void PseudocodeView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const ListingLayout layout = createListingLayout(stepper_, *this);
    const std::optional<int> index = layout.findLine(event->position());
    if (index && layout.getCodeArea(*index).contains(event->position()))
        emit lineActivated(*index);
    else
        mousePressEvent(event);
}

void PseudocodeView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if ((key == Qt::Key_Up || key == Qt::Key_Down) && getSelectedConsumer() != 0) {
        auto sortedConsumers = stepper_.getConsumers();
        std::ranges::stable_sort(sortedConsumers, {}, [this](const Stepper::Consumer& consumer) {
            return getLineIndex(stepper_, consumer.programCounter);
        });
        const auto index =
            std::ranges::find(sortedConsumers, getSelectedConsumer(), &Stepper::Consumer::number) -
            sortedConsumers.begin();
        selectConsumer(sortedConsumers[(index + std::ssize(sortedConsumers) + (key == Qt::Key_Up ? -1 : 1)) %
                                       std::ssize(sortedConsumers)]
                           .number);
    } else if (key == Qt::Key_Escape && drag_) {
        drag_.reset();
        update();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit consumerActivated(getSelectedConsumer());
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        emit seekRequested(key == Qt::Key_Left ? -1 : 1);
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        emit seekRequested(key == Qt::Key_Home ? -stepper_.getLength() : stepper_.getLength());
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace poolscope
