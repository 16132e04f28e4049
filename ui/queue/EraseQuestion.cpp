#include "ui/queue/EraseQuestion.h"

#include "ui/widgets/Questions.h"

#include <QCoreApplication>

namespace baton::ui {
namespace {

struct Erasing {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::Erasing)
};

} // namespace

void confirmErasing(QWidget* parent, const QString& reason, const std::function<void()>& confirmed) {
    confirm(parent, Erasing::tr("Erase"),
            Erasing::tr("Erase the steps, pictures and chat of “%1”? This cannot be undone.")
                .arg(reason.simplified()),
            confirmed);
}

} // namespace baton::ui
