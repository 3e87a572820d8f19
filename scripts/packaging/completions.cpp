#include "common/text/strings.hpp"
#include "scripts/packaging/documents.hpp"

namespace priorfix {
namespace {

/// "auto always never", or empty if the value is free.
std::string choices_of(const cli::Option& option) {
    return contains(option.value, '|') ? replace_all(option.value, "|", " ") : "";
}

bool takes_path(const cli::Option& option) {
    return is_one_of(option.value, {"FILE", "DIR"});
}

bool takes_paths(const cli::Command& command) {
    return contains_any(command.operand_usage, {"FILE", "PATH"});
}

std::string command_names(const cli::Program& program, std::string_view separator) {
    std::vector<std::string> names;
    names.reserve(program.commands.size());
    for (const auto& command : program.commands) names.push_back(command.name);
    return join(names, separator);
}

std::string function_name(const cli::Program& program) {
    return '_' + replace_all(program.name, "-", "_");
}

std::string default_command(const cli::Program& program) {
    return program.first_is_default ? program.commands.front().name : "";
}

/// For bash and zsh.
std::string single_quoted(std::string_view text) {
    return '\'' + replace_all(text, "'", "'\\''") + '\'';
}

std::string fish_quoted(std::string_view text) {
    return '\'' + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + '\'';
}

std::string bash_case(const cli::Command& command) {
    std::string names;
    std::string text = "    " + single_quoted(command.name) + ")\n        case $previous in\n";
    for (const auto& option : command.all_options()) {
        names += " --" + option.name;
        if (option.value.empty()) continue;
        text += "        --" + option.name + (option.letter == 0 ? "" : std::string(" | -") + option.letter) + ") " +
                (takes_path(option) ? "return" : "words=" + single_quoted(choices_of(option))) + " ;;\n";
    }
    const bool offers_files = takes_paths(command) || command.operands == cli::Operands::command;
    text += "        *) [[ $current != -* ]] || words=" + single_quoted(trim(names)) +
            (offers_files ? "; [[ $words ]] || return" : "");
    return text + " ;;\n        esac ;;\n";
}

std::string zsh_option(const cli::Option& option, const std::string& flag) {
    auto spec = '*' + flag + '[' + replace_all(replace_all(option.help, "[", "\\["), "]", "\\]") + ']';
    if (option.value.empty()) return single_quoted(spec);
    const auto action = option.value == "DIR"        ? "_files -/"
                        : takes_path(option)         ? "_files"
                        : choices_of(option).empty() ? " "
                                                     : '(' + choices_of(option) + ')';
    return single_quoted(spec + ':' + option.name + ':' + action);
}

std::string zsh_case(const cli::Command& command) {
    std::string text = "    " + single_quoted(command.name) + ") _arguments -S";
    for (const auto& option : command.all_options()) {
        text += " \\\n        " + zsh_option(option, "--" + option.name + (option.value.empty() ? "" : "="));
        if (option.letter != 0) text += " \\\n        " + zsh_option(option, {'-', option.letter});
    }
    if (command.operands == cli::Operands::command) return text + " '(-)*::command:_normal' ;;\n";
    if (command.operands == cli::Operands::none) return text + " ;;\n";
    return text + (takes_paths(command) ? " '*:file:_files'" : " '*: : '") + " ;;\n";
}

/// Offers the commands, or sets `name` to the one that was typed.
std::string bash_command_choice(const cli::Program& program) {
    return R"sh(    if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W ')sh" +
           command_names(program, " ") + R"sh(' -- "$current")
        return
    fi
    name=${COMP_WORDS[1]}
    case $name in )sh" +
           command_names(program, " | ") + ") ;; *) name=" + single_quoted(default_command(program)) + " ;; esac\n";
}

std::string zsh_command_choice(const cli::Program& program) {
    std::string script = "name=$words[2]\nlocal -a subcommands=(\n";
    for (const auto& command : program.commands)
        script += "    " + single_quoted(command.name + ':' + command.summary) + '\n';
    script += ")\nif ((CURRENT == 2)) && [[ $name != -* ]]; then\n    _describe command subcommands";
    script += program.first_is_default ? " || _files\n" : "\n";
    script +=
        "    return\nfi\ncase $name in\n    " + command_names(program, " | ") + ") shift words; ((CURRENT--)) ;;\n";
    return script + "    *) name=" + single_quoted(default_command(program)) + " ;;\nesac\n";
}

/// Each line starts with `start`.
std::string fish_arguments(const cli::Command& command, const std::string& start) {
    std::string script;
    if (takes_paths(command)) script += start + " -F\n";
    if (command.operands == cli::Operands::command)
        script += start + " -a '(__fish_complete_subcommand --fcs-skip=2)'\n";
    for (const auto& option : command.all_options()) {
        script += start + " -l " + option.name + (option.letter == 0 ? "" : std::string(" -s ") + option.letter);
        if (!option.value.empty())
            script += takes_path(option) ? " -r -F" : " -x -a " + fish_quoted(choices_of(option));
        script += " -d " + fish_quoted(option.help) + '\n';
    }
    return script;
}

}  // namespace

std::string bash_completion(const cli::Program& program) {
    auto script = function_name(program) + R"sh(() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} name= words=
    COMPREPLY=()
)sh";
    if (program.has_named_commands()) script += bash_command_choice(program);
    script += "    case $name in\n";
    for (const auto& command : program.commands) script += bash_case(command);
    return script + R"sh(    *) words='--help --version' ;;
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F )sh" +
           function_name(program) + ' ' + program.name + '\n';
}

std::string zsh_completion(const cli::Program& program) {
    auto script = "#compdef " + program.name + "\n\nlocal name=\n";
    if (program.has_named_commands()) script += zsh_command_choice(program);
    script += "case $name in\n";
    for (const auto& command : program.commands) script += zsh_case(command);
    return script + "    *) _arguments --help --version ;;\nesac\n";
}

std::string fish_completion(const cli::Program& program) {
    const auto complete = "complete -c " + program.name;
    const auto no_command = "not __fish_seen_subcommand_from " + command_names(program, " ");
    auto script = complete + " -f\n";
    if (!program.has_named_commands()) return script + fish_arguments(program.commands.front(), complete);
    for (const auto& command : program.commands) {
        script += complete + " -n " + fish_quoted(no_command) + " -a " + command.name + " -d " +
                  fish_quoted(command.summary) + '\n';
        const auto chosen = "__fish_seen_subcommand_from " + command.name +
                            (command.name == default_command(program) ? "; or " + no_command : "");
        script += fish_arguments(command, complete + " -n " + fish_quoted(chosen));
    }
    return script;
}

}  // namespace priorfix
