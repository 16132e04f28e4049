#pragma once

#include "app/ExitCode.h"

#include <QByteArray>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <optional>

namespace baton::app {

/// The exit code, if the program is done already: after --help, --version or a mistake.
inline std::optional<int> parse(CLI::App& program, int argc, char** argv) {
    program.set_version_flag("--version", program.get_name() + " " BATON_VERSION);
    try {
        program.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::RequiredError& error) {
        // A mistyped command is also a missing one, and that says less.
        const auto unknown = program.remaining(true);
        unknown.empty() ? program.exit(error) : program.exit(CLI::ExtrasError(unknown));
        return Usage;
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Success : Usage;
    }
}

/// With no locale at all, as in a container, Qt picks this one itself, but warns on standard error.
inline void useUtf8() {
    if (qEnvironmentVariableIsEmpty("LANG"))
        qputenv("LANG", "C.UTF-8");
}

/// Runs a program's `main`, and turns what it throws into a message and an exit code.
template <class Main>
int guarded(const char* name, Main main) noexcept {
    try {
        return main();
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s: %s\n", name, failure.what());
        return Failure;
    }
}

} // namespace baton::app
