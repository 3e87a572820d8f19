#include "common/cli/help.hpp"
#include "common/text/strings.hpp"
#include "scripts/packaging/documents.hpp"

namespace priorfix {
namespace {

/// One line of text that roff takes as text. Its own hyphens, quotes and backticks could not be pasted into a shell.
std::string roff_line(std::string_view text) {
    auto line = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
    return "\\&" + replace_all(replace_all(line, "'", "\\(aq"), "`", "\\(ga") + '\n';
}

std::string roff_entry(std::string_view term, std::string_view text) {
    return ".TP\n.B\n" + roff_line(term) + roff_line(text);
}

std::string roff_example(std::string_view lines) {
    std::string text = ".IP\n.EX\n";
    for (const auto line : split(lines, '\n')) text += roff_line(trim_left(line));
    return text + ".EE\n";
}

std::string command_section(const cli::Program& program, const cli::Command& command) {
    auto text = ".SS\n" + roff_line(usage_of(program, command));
    for (std::string_view rest = command.description; !rest.empty(); rest = after(rest, "\n\n")) {
        const auto paragraph = before(rest, "\n\n");
        text += paragraph.starts_with(' ') ? roff_example(paragraph) : ".PP\n" + roff_line(squeeze_spaces(paragraph));
    }
    for (const auto& option : command.options) text += roff_entry(cli::option_synopsis(option), option.help);
    return text + ".PP\nExamples:\n" + roff_example(join(command.examples, "\n"));
}

}  // namespace

std::string manual_page(const cli::Program& program, const std::vector<cli::Program>& all_programs) {
    auto page = ".TH " + program.name + " 1 \"\" \"priorfix " PRIORFIX_VERSION "\" \"User Commands\"\n.nh\n.ad l\n";
    page += ".SH NAME\n" + program.name + " \\- " + program.summary + "\n.SH SYNOPSIS\n.nf\n";
    for (const auto& command : program.commands) page += roff_line(usage_of(program, command));
    page += program.has_named_commands() ? ".fi\n.SH COMMANDS\n" : ".fi\n.SH DESCRIPTION\n";
    for (const auto& command : program.commands) page += command_section(program, command);
    page += ".SH OPTIONS OF EVERY COMMAND\n";
    for (const auto& option : cli::Command().all_options())
        page += roff_entry(cli::option_synopsis(option), option.help);
    page += ".SH EXIT STATUS\n" + roff_entry("0", "found, or done") + roff_entry("1", "nothing found") +
            roff_entry("2", "trouble");
    page += ".SH ENVIRONMENT\n" + roff_entry("PRIORFIX_DB", "the index, unless --db names one") +
            roff_entry("NO_COLOR", "if it is not empty, no colour unless --color asks for it");
    std::vector<std::string> others;
    for (const auto& other : all_programs) {
        if (other.name != program.name) others.push_back(other.name + "(1)");
    }
    return page + ".SH SEE ALSO\n" + roff_line(join(others, ", "));
}

}  // namespace priorfix
