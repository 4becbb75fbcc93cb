#pragma once

#include "widgets/jobs/Debounce.h"
#include "widgets/jobs/Job.h"
#include "widgets/views/figure/Printout.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace shiftlab {

class FigureView;

/// Sets a figure's size and look on paper, beside a preview. It remembers the last format.
class FigureDialog : public QDialog
{
    Q_OBJECT

public:
    FigureDialog(FigureView &view, QWidget *parent);

    PageFormat format() const;
    void accept() override;

private:
    QWidget *buildForm();
    void resizeEvent(QResizeEvent *event) override;
    void drawPreview();

    FigureView &m_view;
    QComboBox *m_columns;
    QDoubleSpinBox *m_width;
    QCheckBox *m_fitsHeight;
    QDoubleSpinBox *m_height;
    QDoubleSpinBox *m_fontSize;
    QSpinBox *m_resolution;
    QCheckBox *m_white;
    QCheckBox *m_caption;
    QLabel *m_preview;
    QLabel *m_facts;
    Job m_drawing;
    Debounce m_drawSoon{30, [this] { drawPreview(); }};
};

} // namespace shiftlab
