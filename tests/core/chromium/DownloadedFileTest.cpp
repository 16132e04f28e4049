#include "core/chromium/assist/DownloadedFile.h"

#include "core/errors/Error.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <sys/stat.h>
#include <unistd.h>

using namespace baton;
using assist::DownloadedFile;

class DownloadedFileTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QByteArray& content) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(content) == content.size() ? file.fileName()
                                                                                        : "";
    }

    QTemporaryDir folder_;
    TimePoint since_ = systemNow() - 1min;

private slots:
    void itIsStillReadOnceAnotherFileHasItsName() {
        const QString path = write("codes", "12345");
        const auto file = DownloadedFile::open(path, 5, since_);
        QVERIFY(file);
        QVERIFY(QFile::remove(path));
        QVERIFY(QFile::link(write("key", "other"), path));
        QCOMPARE(file->read(1, 4), "2345");
    }

    void noOtherFileIsOpenedInItsPlace() {
        const QString secret = write("secret", "12345");
        QVERIFY(DownloadedFile::open(secret, 5, since_));
        QVERIFY(!DownloadedFile::open(secret, 4, since_));
        QVERIFY(!DownloadedFile::open(secret, 5, systemNow() + 1min));
        QVERIFY(!DownloadedFile::open(folder_.filePath("missing"), 0, since_));

        QVERIFY(QFile::link(secret, folder_.filePath("symbolic")));
        QCOMPARE(::mkfifo(qPrintable(folder_.filePath("pipe")), 0600), 0);
        QVERIFY(!DownloadedFile::open(folder_.filePath("symbolic"), 5, since_));
        QVERIFY(!DownloadedFile::open(folder_.filePath("pipe"), 0, since_));
        QCOMPARE(::link(qPrintable(secret), qPrintable(folder_.filePath("hard"))), 0);
        QVERIFY(!DownloadedFile::open(folder_.filePath("hard"), 5, since_));
    }

    void aFileThatIsWrittenOverIsRefused() {
        const auto file = DownloadedFile::open(write("report", "12345"), 5, since_);
        QVERIFY(file);
        write("report", "another job's");
        QVERIFY_THROWS_EXCEPTION(Error, file->read(0, 5));
    }
};

QTEST_GUILESS_MAIN(DownloadedFileTest)
#include "DownloadedFileTest.moc"
