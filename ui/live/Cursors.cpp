#include "ui/live/Cursors.h"

#include <QHash>

namespace baton::ui {

Qt::CursorShape cursorFor(const QString& keyword) {
    static const QHash<QString, Qt::CursorShape> shapes{{"pointer", Qt::PointingHandCursor},
                                                        {"text", Qt::IBeamCursor},
                                                        {"vertical-text", Qt::IBeamCursor},
                                                        {"crosshair", Qt::CrossCursor},
                                                        {"cell", Qt::CrossCursor},
                                                        {"wait", Qt::WaitCursor},
                                                        {"progress", Qt::BusyCursor},
                                                        {"help", Qt::WhatsThisCursor},
                                                        {"move", Qt::SizeAllCursor},
                                                        {"all-scroll", Qt::SizeAllCursor},
                                                        {"grab", Qt::OpenHandCursor},
                                                        {"grabbing", Qt::ClosedHandCursor},
                                                        {"not-allowed", Qt::ForbiddenCursor},
                                                        {"no-drop", Qt::ForbiddenCursor},
                                                        {"copy", Qt::DragCopyCursor},
                                                        {"alias", Qt::DragLinkCursor},
                                                        {"col-resize", Qt::SplitHCursor},
                                                        {"row-resize", Qt::SplitVCursor},
                                                        {"e-resize", Qt::SizeHorCursor},
                                                        {"w-resize", Qt::SizeHorCursor},
                                                        {"ew-resize", Qt::SizeHorCursor},
                                                        {"n-resize", Qt::SizeVerCursor},
                                                        {"s-resize", Qt::SizeVerCursor},
                                                        {"ns-resize", Qt::SizeVerCursor},
                                                        {"ne-resize", Qt::SizeBDiagCursor},
                                                        {"sw-resize", Qt::SizeBDiagCursor},
                                                        {"nesw-resize", Qt::SizeBDiagCursor},
                                                        {"nw-resize", Qt::SizeFDiagCursor},
                                                        {"se-resize", Qt::SizeFDiagCursor},
                                                        {"nwse-resize", Qt::SizeFDiagCursor}};
    return shapes.value(keyword, Qt::ArrowCursor);
}

} // namespace baton::ui
