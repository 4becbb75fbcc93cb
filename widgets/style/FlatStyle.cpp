#include "widgets/style/FlatStyle.h"

#include <QPainter>
#include <QStyleOption>
#include <QTableView>

namespace shiftlab {

namespace {

constexpr double cornerRadius = 5;

bool is(const QStyleOption &option, QStyle::StateFlag state)
{
    return option.state.testFlag(state);
}

bool isHovered(const QStyleOption &option)
{
    return is(option, QStyle::State_MouseOver) && is(option, QStyle::State_Enabled);
}

bool hasKeyboardFocus(const QStyleOption &option)
{
    return is(option, QStyle::State_HasFocus) && is(option, QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption &option, const QWidget *widget)
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(&option);
    const bool isDefault = button && button->features.testFlag(QStyleOptionButton::DefaultButton);
    return is(option, QStyle::State_Enabled)
           && (isDefault || (widget && widget->property(FlatStyle::primary).toBool()));
}

/// The text colour, so thin that it only shades what lies under it.
QColor wash(const QStyleOption &option, float opacity)
{
    QColor colour = option.palette.color(QPalette::Active, QPalette::Text);
    colour.setAlphaF(opacity);
    return colour;
}

QColor accentOf(const QStyleOption &option)
{
    return is(option, QStyle::State_Enabled) ? option.palette.color(QPalette::Accent)
                                             : wash(option, 0.25F);
}

void drawRounded(QPainter &painter, const QRectF &area, const QColor &fill,
                 const QColor &rim = Qt::transparent, double radius = cornerRadius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(rim);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void drawStroke(QPainter &painter, const QPolygonF &points, const QPointF &centre,
                const QColor &colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(centre));
    painter.restore();
}

/// `direction` is 1 for down and -1 for up.
void drawChevron(QPainter &painter, const QStyleOption &option, const QRectF &area,
                 double direction, double reach = 3.5)
{
    const double rise = direction * reach / 2;
    drawStroke(painter, {{-reach, -rise}, {0, rise}, {reach, -rise}}, area.center(),
               wash(option, is(option, QStyle::State_Enabled) ? 0.65F : 0.25F));
}

void drawField(QPainter &painter, const QStyleOption &option, bool isFocused)
{
    drawRounded(painter, option.rect, option.palette.color(QPalette::Base),
                isFocused ? accentOf(option) : wash(option, isHovered(option) ? 0.4F : 0.2F));
}

void drawButton(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const bool isDown = is(option, QStyle::State_Sunken) || is(option, QStyle::State_On);
    if (isPrimary(option, widget)) {
        drawRounded(painter, option.rect,
                    accentOf(option).darker(isDown              ? 130
                                            : isHovered(option) ? 112
                                                                : 100),
                    hasKeyboardFocus(option) ? wash(option, 1) : Qt::transparent);
        return;
    }
    if (!is(option, QStyle::State_AutoRaise) || hasKeyboardFocus(option))
        drawField(painter, option, hasKeyboardFocus(option));
    drawRounded(painter, option.rect, wash(option, isDown ? 0.14F : isHovered(option) ? 0.06F : 0));
}

void drawCheck(QPainter &painter, const QStyleOption &option)
{
    const bool isOn = is(option, QStyle::State_On);
    drawRounded(painter, option.rect,
                isOn ? accentOf(option) : option.palette.color(QPalette::Base),
                isOn ? accentOf(option) : wash(option, 0.4F), 3);
    if (isOn)
        drawStroke(painter, {{-3.2, 0.2}, {-1, 2.6}, {3.2, -2.6}}, QRectF(option.rect).center(),
                   Qt::white);
}

void drawRuleUnder(QPainter &painter, const QStyleOption &option)
{
    painter.fillRect(QRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1),
                     option.palette.mid());
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("fusion") {}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option,
                           const QWidget *widget) const
{
    switch (metric) {
    case PM_FocusFrameHMargin: // Keeps a column set right apart from a neighbour set left.
        return qobject_cast<const QTableView *>(widget) ? 4 : 2;
    case PM_HeaderMargin:
        return 5;
    case PM_ScrollBarExtent:
        return 11;
    case PM_SplitterWidth:
        return 1;
    case PM_TabBarTabHSpace:
        return 26;

    case PM_ToolBarItemSpacing:
    case PM_ToolBarItemMargin:
        return 3;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *returned) const
{
    const std::array off{SH_DialogButtonBox_ButtonsHaveIcons, SH_ComboBox_Popup,
                         SH_EtchDisabledText};
    return std::ranges::contains(off, hint)
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, returned);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
        header && type == CT_HeaderSection) {
        QStyleOptionHeader unsorted =
            *header; // Qt would leave as much room for the arrow as the header is high.
        unsorted.sortIndicator = QStyleOptionHeader::None;
        return QProxyStyle::sizeFromContents(type, &unsorted, size, widget) + QSize(1, -4);
    }
    QSize whole = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_PushButton || type == CT_ToolButton || type == CT_ComboBox)
        whole.rwidth() += size.width() > size.height() + 6 ? 10 : 0;
    if (type == CT_PushButton || type == CT_ToolButton || type == CT_ComboBox || type == CT_LineEdit
        || type == CT_SpinBox)
        whole.setHeight(std::max(size.height() + 4, option->fontMetrics.height() + 11));
    if (type == CT_TabBarTab)
        whole.rheight() += 8;
    if (type == CT_ItemViewItem)
        whole.setHeight(std::max(whole.height(), option->fontMetrics.height() + 7));
    return whole;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option,
                                SubControl part, const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar) {
        const QRect area = QProxyStyle::subControlRect(control, option, part, widget);
        return control == CC_ComboBox && part == SC_ComboBoxEditField ? area.adjusted(3, 0, 0, 0)
                                                                      : area;
    }
    // A scroll bar has no arrows.
    const bool isFlat = bar->orientation == Qt::Horizontal;
    const int length = isFlat ? bar->rect.width() : bar->rect.height();
    const double share =
        bar->pageStep / std::max(1.0, double(bar->maximum) - bar->minimum + bar->pageStep);
    const int thumb = std::min(length, std::max(28, int(share * length)));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition,
                                              length - thumb, bar->upsideDown);
    const auto span = [&](int from, int to) {
        return isFlat ? QRect(from, 0, to - from, bar->rect.height())
                      : QRect(0, from, bar->rect.width(), to - from);
    };
    return part == SC_ScrollBarSlider    ? span(start, start + thumb)
           : part == SC_ScrollBarSubPage ? span(0, start)
           : part == SC_ScrollBarAddPage ? span(start + thumb, length)
           : part == SC_ScrollBarGroove  ? span(0, length)
                                         : QRect();
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option,
                              QPainter *painter, const QWidget *widget) const
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        drawButton(*painter, *option, widget);
        break;
    case PE_PanelLineEdit:
        if (frame && frame->lineWidth > 0)
            drawField(*painter, *option, is(*option, State_HasFocus));
        else if (widget && widget->parentWidget()
                 && widget->parentWidget()->objectName() == "qt_scrollarea_viewport")
            painter->fillRect(option->rect,
                              option->palette.base()); // A cell's editor hides the cell.
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        drawCheck(*painter, *option);
        break;
    case PE_IndicatorArrowDown: // A tool button's would sit in its corner.
        if (!widget || !widget->inherits("QToolButton"))
            drawChevron(*painter, *option, option->rect, 1);
        break;
    case PE_IndicatorHeaderArrow: {
        const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
        drawChevron(*painter, *option, QRectF(option->rect.left(), 0, option->rect.width(), 6),
                    header && header->sortIndicator == QStyleOptionHeader::SortUp ? 1 : -1, 3);
        break;
    }
    case PE_Frame:
        drawRounded(*painter, option->rect, Qt::transparent, option->palette.color(QPalette::Mid),
                    0);
        break;
    case PE_FrameTabBarBase:
        drawRuleUnder(*painter, *option);
        break;
    case PE_FrameFocusRect:
        if (is(*option, State_KeyboardFocusChange) && !(widget && widget->inherits("QPushButton")))
            drawRounded(*painter, option->rect, Qt::transparent, accentOf(*option), 3);
        break;
    case PE_FrameStatusBarItem:
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
    QRectF area = option->rect;
    switch (element) {
    case CE_TabBarTabShape:
        if (is(*option, State_Selected) || isHovered(*option))
            drawRounded(*painter, {area.left() + 8, area.bottom() - 4, area.width() - 16, 5},
                        is(*option, State_Selected) ? accentOf(*option) : wash(*option, 0.2F),
                        Qt::transparent, 2);
        break;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
    case CE_ToolBar:
        painter->fillRect(area, element == CE_ToolBar ? option->palette.window()
                                                      : option->palette.base());
        drawRuleUnder(*painter, *option);
        break;
    case CE_MenuBarItem:
    case CE_MenuBarEmptyArea:
        painter->fillRect(area, option->palette.window());
        drawRounded(*painter, area, wash(*option, is(*option, State_Selected) ? 0.1F : 0));
        if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
            item && element == CE_MenuBarItem)
            drawItemText(painter, item->rect, int(Qt::AlignCenter) | Qt::TextShowMnemonic,
                         item->palette, is(*item, State_Enabled), item->text, QPalette::ButtonText);
        break;
    case CE_Splitter:
        painter->fillRect(area, option->palette.mid());
        break;
    case CE_ProgressBarGroove:
        drawRounded(*painter, area, wash(*option, 0.12F), Qt::transparent, 4);
        break;
    case CE_ProgressBarContents:
        // Work of unknown length fills the bar with a paler colour.
        if (bar && bar->maximum > 0)
            area.setWidth(area.width() * std::max(bar->progress, 0) / bar->maximum);
        drawRounded(*painter, area,
                    bar && bar->maximum > 0
                        ? accentOf(*option)
                        : option->palette.color(QPalette::Highlight).darker(112),
                    Qt::transparent, 4);
        break;
    default:
        drawLabel(element, option, painter, widget);
    }
}

void FlatStyle::drawLabel(ControlElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    const auto drawIn = [&](auto changed, const QColor &colour) {
        for (const QPalette::ColorRole role :
             {QPalette::ButtonText, QPalette::WindowText, QPalette::Text})
            changed.palette.setColor(role, colour);
        QProxyStyle::drawControl(element, &changed, painter, widget);
    };
    const auto *push = qstyleoption_cast<const QStyleOptionButton *>(option);
    const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option);
    const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option);
    if (element == CE_PushButtonLabel && push && isPrimary(*option, widget)) {
        drawIn(*push, Qt::white);
    } else if (element == CE_ToolButtonLabel && tool) {
        QStyleOptionToolButton label = *tool;
        label.rect.adjust(label.toolButtonStyle == Qt::ToolButtonTextBesideIcon ? 4 : 0, 0, 0, 0);
        if (isPrimary(*option, widget))
            label.icon = label.icon.pixmap(label.iconSize, QIcon::Selected);
        drawIn(label, isPrimary(*option, widget) ? Qt::white
                                                 : option->palette.color(QPalette::ButtonText));
    } else if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
               header && element == CE_HeaderLabel) {
        QStyleOptionHeader label = *header;
        label.rect.adjust(0, -3, 0, 3); // The margin is meant for the sides.
        drawIn(label, option->palette.color(QPalette::Text));
    } else if (element == CE_TabBarTabLabel && tab && !is(*option, State_Selected)) {
        drawIn(*tab, option->palette.color(QPalette::PlaceholderText));
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    const auto areaOf = [&](SubControl part) {
        return QRectF(subControlRect(control, option, part, widget));
    };
    const auto *combo = qstyleoption_cast<const QStyleOptionComboBox *>(option);
    if (control == CC_ComboBox && combo) {
        drawField(*painter, *option,
                  combo->editable ? is(*option, State_HasFocus) : hasKeyboardFocus(*option));
        drawChevron(*painter, *option, areaOf(SC_ComboBoxArrow), 1);
    } else if (control == CC_SpinBox) {
        drawField(*painter, *option, is(*option, State_HasFocus));
        drawChevron(*painter, *option, areaOf(SC_SpinBoxUp).translated(0, 1.5), -1, 3);
        drawChevron(*painter, *option, areaOf(SC_SpinBoxDown).translated(0, -1.5), 1, 3);
    } else if (control == CC_ScrollBar) {
        const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
        painter->fillRect(option->rect, widget ? widget->palette().brush(widget->backgroundRole())
                                               : option->palette.base());
        if (bar && bar->maximum > bar->minimum)
            drawRounded(*painter, areaOf(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                        wash(*option, isHovered(*option) ? 0.45F : 0.25F), Qt::transparent, 3);
    } else if (control == CC_Slider) {
        const QPointF centre = areaOf(SC_SliderHandle).center();
        const QRectF track(option->rect.left() + 4, centre.y() - 2.5, option->rect.width() - 8, 5);
        drawRounded(*painter, track, wash(*option, 0.18F), Qt::transparent, 2);
        drawRounded(*painter, {centre - QPointF(7.5, 7.5), QSizeF(15, 15)}, accentOf(*option),
                    hasKeyboardFocus(*option) ? wash(*option, 1) : Qt::transparent, 7);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace shiftlab
