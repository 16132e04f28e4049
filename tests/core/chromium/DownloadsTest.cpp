#include "core/chromium/browser/Downloads.h"

#include "core/json/Json.h"
#include "core/types/Limits.h"

#include <QTest>

using namespace baton;

class DownloadsTest : public QObject {
    Q_OBJECT

    static void finish(chromium::Downloads& downloads, const QString& id, const QString& path) {
        const QJsonObject params = json::object("guid", id, "state", "completed", "filePath", path);
        for (const char* method : {"Browser.downloadWillBegin", "Browser.downloadProgress"})
            downloads.follow({json::object("method", method, "params", params)});
    }

private slots:
    void theOldestGiveWay() {
        chromium::Downloads downloads;
        for (int number = 0; number <= limits::listedDownloads; ++number)
            finish(downloads, QString::number(number), QString("/%1").arg(number));
        QCOMPARE(std::ssize(downloads.all()), limits::listedDownloads);
        QCOMPARE(downloads.all().front().id, "1");
    }

    void aReplacedFileIsNotTakenForTheEarlierOne() {
        chromium::Downloads downloads;
        finish(downloads, "first", "/report.txt");
        finish(downloads, "second", "/report.txt");
        QCOMPARE(downloads.all().front().path, "");
        QCOMPARE(downloads.all().back().path, "/report.txt");
    }
};

QTEST_GUILESS_MAIN(DownloadsTest)
#include "DownloadsTest.moc"
