#include "ui/history/Dialogs.h"

#include "core/base/Json.h"
#include "ui/history/Words.h"
#include "ui/theme/Form.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QJsonArray>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace baton::ui {
namespace {

struct Dialogs {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::Dialogs)
};

constexpr int auditPage = 500;
constexpr int takeoverRole = Qt::UserRole + 1;

Task<> changeGuide(QPointer<Form> form, client::Api* api, QByteArray method, QString query,
                   QJsonObject guide) {
    co_await api->call(method, "/api/guides" + query, guide);
    if (form)
        form->accept();
}

Task<> readAudit(QPointer<QTreeWidget> table, QPointer<QWidget> older, client::Api* api) {
    const QTreeWidgetItem* last = table->topLevelItem(table->topLevelItemCount() - 1);
    const QString before = last ? last->data(0, Qt::UserRole).toString() : QString();
    const QJsonObject answer =
        co_await api->call("GET", QString("/api/audit?limit=%1&before=%2").arg(auditPage).arg(before));
    if (!table)
        co_return;
    for (const QJsonValue entry : answer[u"entries"].toArray()) {
        auto* item =
            new QTreeWidgetItem(table, {describeMoment(localTimeOf(entry[u"at"])), entry[u"who"].toString(),
                                        describeDeed(entry), describeSubject(entry)});
        item->setData(0, Qt::UserRole, entry[u"id"].toInt());
        if (entry[u"kind"] == "takeover" || entry[u"kind"] == "recording")
            item->setData(0, takeoverRole, entry[u"subject"].toString());
    }
    older->setVisible(answer[u"entries"].toArray().size() == auditPage);
}

QPushButton* closing(Form* form) {
    QPushButton* button = makeButton("cancel", Dialogs::tr("Close"));
    QObject::connect(button, &QPushButton::clicked, form, &QDialog::reject);
    return button;
}

} // namespace

Task<> showGuide(QPointer<QWidget> parent, client::Api* api, QString reason, bool mayChange) {
    const QString query = "?reason=" + client::escaped(reason);
    const QJsonObject answer = co_await api->call("GET", "/api/guides" + query);
    if (!parent)
        co_return;
    const QJsonValue guide = answer[u"guides"][0];
    auto* form = new Form(parent, "guideDialog", Dialogs::tr("Guide"));
    QLabel* about =
        makeLabel(Dialogs::tr("Operators see this beside every request for “%1”.").arg(reason.simplified()));
    about->setWordWrap(true);
    form->rows().addRow(about);
    auto* steps =
        form->add("guideSteps", Dialogs::tr("Steps"), new QPlainTextEdit(guide[u"steps"].toString()));
    auto* outcome = form->add("guideOutcome", Dialogs::tr("Expected outcome"),
                              new QLineEdit(guide[u"outcome"].toString()));
    steps->setTabChangesFocus(true);
    steps->setReadOnly(!mayChange);
    outcome->setReadOnly(!mayChange);
    if (!mayChange) {
        steps->setPlaceholderText(Dialogs::tr("No supervisor has written one yet."));
        form->finish(QList<QWidget*>{nullptr, closing(form)});
        co_return;
    }
    QPushButton* removing = makeButton("deleteGuide", Dialogs::tr("Delete"));
    QPushButton* saving = makeButton("saveGuide", Dialogs::tr("Save"), "primary");
    removing->setEnabled(guide.isObject());
    QObject::connect(removing, &QPushButton::clicked, form,
                     [=] { form->attempt(changeGuide(form, api, "DELETE", query, {})); });
    QObject::connect(saving, &QPushButton::clicked, form, [=] {
        form->attempt(changeGuide(
            form, api, "PUT", {},
            json::object("reason", reason, "steps", steps->toPlainText(), "outcome", outcome->text())));
    });
    form->finish(QList<QWidget*>{removing, nullptr, closing(form), saving});
}

Task<> showAuditTrail(QPointer<QWidget> parent, client::Api* api, std::function<void(const QString&)> show) {
    auto* form = new Form(parent, "auditDialog", Dialogs::tr("Audit trail"));
    auto* table = new QTreeWidget;
    table->setObjectName("audit");
    table->setAccessibleName(form->windowTitle());
    table->setHeaderLabels(
        QStringList{Dialogs::tr("When"), Dialogs::tr("Who"), Dialogs::tr("What"), Dialogs::tr("Subject")});
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->header()->setDefaultSectionSize(130);
    table->setMinimumSize(760, 420);
    form->rows().addRow(table);
    form->rows().addRow(
        makeLabel(Dialogs::tr("Open an entry about a takeover to see that in the history."), "quiet"));
    QObject::connect(table, &QTreeWidget::itemActivated, form,
                     [form, show = std::move(show)](const QTreeWidgetItem* item) {
                         if (const QString id = item->data(0, takeoverRole).toString(); !id.isEmpty()) {
                             show(id);
                             form->accept();
                         }
                     });
    QPushButton* older = makeButton("olderEntries", Dialogs::tr("Show older entries"));
    QObject::connect(older, &QPushButton::clicked, form,
                     [=] { form->attempt(readAudit(table, older, api)); });
    form->finish({older, nullptr, closing(form)});
    return form->attempt(readAudit(table, older, api));
}

} // namespace baton::ui
