#include "common/cli/help.hpp"

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"

namespace priorfix::cli {
namespace {

constexpr std::size_t help_width = 80;

std::string help_row(const std::string& name, const std::string& text, std::size_t column) {
    const std::string margin(column, ' ');
    auto first = "  " + name + "  ";
    if (first.size() > column) return "  " + name + '\n' + wrap(text, help_width, margin, margin);
    first.resize(column, ' ');
    return wrap(text, help_width, first, margin);
}

}  // namespace

std::string invocation(const Program& program, const Command& command) {
    return command.name.empty() ? program.name : program.name + ' ' + command.name;
}

std::string usage_of(const Program& program, const Command& command) {
    return std::string(trim(invocation(program, command) + " [OPTION...] " + command.operand_usage));
}

std::string option_synopsis(const Option& option) {
    const auto letter = option.letter == 0 ? std::string() : std::string{'-', option.letter, ',', ' '};
    return letter + "--" + option.name + (option.value.empty() ? "" : ' ' + option.value);
}

std::string program_help(const Program& program) {
    if (!program.has_named_commands()) return command_help(program, program.commands.front());
    auto help = wrap(program.name + ": " + program.summary, help_width, "", "");
    help += "\nUsage: " + program.name + " COMMAND [OPTION...]\n\nCommands:\n";
    for (const auto& command : program.commands) help += help_row(command.name, command.summary, 12);
    help += "\nExamples:\n";
    for (const auto& command : program.commands) help += "  " + command.examples.front() + '\n';
    return help + "\n`" + program.name +
           " COMMAND --help` says more.\nExit status: 0 found or done, 1 nothing found, 2 trouble.\n";
}

std::string command_help(const Program& program, const Command& command) {
    auto help = "Usage: " + usage_of(program, command) + "\n\n";
    for (const auto line : split(command.description, '\n')) {
        help += line.starts_with(' ') ? std::string(line) + '\n' : wrap(line, help_width, "", "");
    }
    help += "\nOptions:\n";
    for (const auto& option : command.all_options()) help += help_row(option_synopsis(option), option.help, 20);
    help += "\nExamples:\n";
    for (const auto& example : command.examples) help += "  " + example + '\n';
    return help;
}

}  // namespace priorfix::cli
