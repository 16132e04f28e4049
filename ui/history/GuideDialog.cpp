#include "ui/history/GuideDialog.h"

#include "core/json/Json.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Form.h"
#include "ui/widgets/Labels.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QPlainTextEdit>

namespace baton::ui {
namespace {

struct GuideDialog {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::GuideDialog)
};

Task<> changeGuide(Form* form, client::Api* api, QByteArray method, QString query, QJsonObject guide) {
    co_await api->call(method, "/api/guides" + query, guide);
    form->accept();
}

} // namespace

Task<> showGuide(QWidget* parent, client::Api* api, QString reason, bool mayChange) {
    const QString query = "?reason=" + client::escaped(reason);
    const QJsonObject answer = co_await api->call("GET", "/api/guides" + query);

    const QJsonValue guide = answer[u"guides"][0];
    auto* form = new Form(parent, "guideDialog", GuideDialog::tr("Guide"));
    QLabel* about = makeLabel(
        GuideDialog::tr("Operators see this beside every request for “%1”.").arg(reason.simplified()));
    about->setWordWrap(true);
    form->rows().addRow(about);
    auto* steps =
        form->add("guideSteps", GuideDialog::tr("Steps"), new QPlainTextEdit(guide[u"steps"].toString()));
    auto* outcome = form->add("guideOutcome", GuideDialog::tr("Expected outcome"),
                              new QLineEdit(guide[u"outcome"].toString()));
    steps->setTabChangesFocus(true);
    steps->setReadOnly(!mayChange);
    outcome->setReadOnly(!mayChange);
    if (!mayChange) {
        steps->setPlaceholderText(GuideDialog::tr("No supervisor has written one yet."));
        form->finish(QList<QWidget*>{nullptr, form->makeClose()});
        co_return;
    }
    QPushButton* removing = makeButton("deleteGuide", GuideDialog::tr("Delete"));
    QPushButton* saving = makeButton("saveGuide", GuideDialog::tr("Save"), "primary");
    removing->setEnabled(guide.isObject());
    QObject::connect(removing, &QPushButton::clicked, form,
                     [=] { form->attempt(changeGuide(form, api, "DELETE", query, {})); });
    QObject::connect(saving, &QPushButton::clicked, form, [=] {
        form->attempt(changeGuide(
            form, api, "PUT", {},
            json::object("reason", reason, "steps", steps->toPlainText(), "outcome", outcome->text())));
    });
    form->finish(QList<QWidget*>{removing, nullptr, form->makeClose(), saving});
}

} // namespace baton::ui
