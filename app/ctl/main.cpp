#include "app/CommandLine.h"
#include "app/ctl/Commands.h"
#include "app/ctl/Output.h"
#include "core/base/Json.h"

#include <QCoreApplication>

namespace {

using namespace baton;

using Command = std::function<Task<int>(const Home&)>;

QString textOf(const CLI::App* command, const std::string& option) {
    return QString::fromStdString(command->get_option(option)->as<std::string>());
}

bool wantsJson(const CLI::App* command) {
    return command->count("--json") > 0;
}

void addServe(CLI::App& program, Command& chosen) {
    auto* serve = program.add_subcommand("serve", "Run the broker with no console");
    serve->add_option("--listen", "Where to listen; port 0 picks a free one")->type_name("HOST:PORT");
    serve->callback([&chosen, serve] {
        chosen = [serve](const Home& home) { return ctl::serve(home, textOf(serve, "--listen")); };
    });
}

void addRequest(CLI::App& program, Command& chosen) {
    auto* request =
        program.add_subcommand("request", "Ask for a person, wait, and print the takeover as JSON");
    request->footer("Exit: 0 completed, 3 timeout, 4 cancelled, 2 usage, 1 any other failure.");
    request->add_option("--cdp", "The browser's CDP address, http or ws")->type_name("URL")->required();
    request->add_option("--reason", "What the operator sees in the queue")->type_name("TEXT")->required();
    request->add_option("--instructions", "What the operator should do")->type_name("TEXT");
    request->add_option("--timeout", "Seconds to wait; 300 unless given")->type_name("S")->check(CLI::Number);
    request->add_option("--urgency")->check(CLI::IsMember({"low", "normal", "high"}));
    request->add_option("--page-url", "Which page, if the browser has several")->type_name("PATTERN");
    request->add_option("--agent", "The label in the queue; the token's name unless given")
        ->type_name("NAME");
    request->callback([&chosen, request] {
        QJsonObject body = json::object(
            "reason", textOf(request, "--reason"), "instructions", textOf(request, "--instructions"),
            "urgency", json::orNull(textOf(request, "--urgency")), "page_url", textOf(request, "--page-url"));
        if (request->count("--timeout") > 0)
            body.insert("timeout", request->get_option("--timeout")->as<double>());
        const ctl::RequestOptions options{textOf(request, "--cdp"), textOf(request, "--agent"), body};
        chosen = [options](const Home& home) { return ctl::request(home, options); };
    });
}

void addToken(CLI::App& program, Command& chosen) {
    auto* token =
        program.add_subcommand("token", "Manage the tokens of a running broker")->require_subcommand(1);

    auto* add = token->add_subcommand("add", "Make a token and print it; it cannot be shown again");
    add->add_option("name")->required();
    add->add_option("--role")->required()->check(CLI::IsMember({"agent", "operator", "supervisor", "admin"}));
    add->add_option("--states", "The saved logins that it may use")->type_name("GLOB");
    add->callback([&chosen, add] {
        const auto body = json::object("name", textOf(add, "name"), "role", textOf(add, "--role"), "states",
                                       textOf(add, "--states"));
        chosen = [body](const Home& home) { return ctl::addToken(home, body); };
    });

    auto* list = token->add_subcommand("list", "List names and roles");
    list->add_flag("--json")->description("Print JSON");
    list->callback([&chosen, list] {
        chosen = [list](const Home& home) { return ctl::listTokens(home, wantsJson(list)); };
    });

    auto* revoke = token->add_subcommand("revoke", "End a token at once");
    revoke->add_option("name")->required();
    revoke->callback([&chosen, revoke] {
        chosen = [revoke](const Home& home) { return ctl::revokeToken(home, textOf(revoke, "name")); };
    });
}

void addDoctor(CLI::App& program, Command& chosen) {
    auto* doctor = program.add_subcommand("doctor", "Check the browser, keychain, display and port");
    doctor->add_flag("--json")->description("Print JSON");
    doctor->callback([&chosen, doctor] {
        chosen = [doctor](const Home& home) { return ctl::doctor(home, wantsJson(doctor)); };
    });
}

Task<> runToExit(Command command) {
    const Home home = Home::fromEnvironment();
    try {
        QCoreApplication::exit(co_await command(home));
    } catch (const Error& error) {
        ctl::print("batonctl: " + error.message(), stderr);
        QCoreApplication::exit(error.code() == ErrorCode::Validation ? app::Usage : app::Failure);
    }
}

int run(int argc, char** argv) {
    CLI::App program(
        "Baton's broker and its command line. BATON_HOME, BATON_URL and BATON_TOKEN say which broker.",
        "batonctl");
    program.require_subcommand(1);
    Command chosen;
    for (const auto add : {addServe, addRequest, addToken, addDoctor})
        add(program, chosen);
    if (const auto code = app::parse(program, argc, argv))
        return *code;

    app::useUtf8();
    const QCoreApplication application(argc, argv);
    QTimer::singleShot(0, [&chosen] { runToExit(chosen); });
    return QCoreApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    return baton::app::guarded("batonctl", [&] { return run(argc, argv); });
}
