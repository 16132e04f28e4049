// Runs a fuzz target on each file of a folder, in builds that have no libFuzzer.

#include "core/platform/Files.h"
#include "tests/fuzz/Fuzz.h"

#include <QDir>

#include <vector>

int main(int argc, char** argv) {
    using baton::fuzz::check;
    check(argc == 2, "the one argument is a folder of seeds");
    const QFileInfoList seeds = QDir(argv[1]).entryInfoList(QDir::Files);
    check(!seeds.isEmpty(), "the folder has seeds");
    for (const QFileInfo& seed : seeds) {
        std::fprintf(stderr, "%s\n", qPrintable(seed.fileName()));
        const QByteArray bytes = baton::readFile(seed.filePath());
        const std::vector<std::uint8_t> input(bytes.begin(), bytes.end());
        LLVMFuzzerTestOneInput(input.data(), input.size());
    }
}
