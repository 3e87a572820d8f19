#include "common/cli/parse_arguments.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "common/cli/help.hpp"
#include "common/error.hpp"
#include "common/text/nearest.hpp"
#include "common/text/strings.hpp"

namespace priorfix::cli {
namespace {

namespace po = boost::program_options;

/// Claims the words that Boost would take for options but the command means as operands.
std::vector<po::option> take_operands(const Command& command, std::vector<std::string>& words) {
    const std::string_view word = words.front();
    std::size_t count = 0;
    if (command.operands == Operands::command && !word.starts_with('-')) count = words.size();
    if (command.operands == Operands::query && word.size() > 2 && word[0] == '-' && word[1] != '-' &&
        !(word[1] == 'n' && parse_integer(word.substr(2)))) {
        count = 1;
    }
    std::vector<po::option> operands(count);
    for (std::size_t i = 0; i < count; ++i) operands[i].value = operands[i].original_tokens = {words[i]};
    words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count));
    return operands;
}

void check_choice(const Option& option, const std::string& value) {
    const auto choices = split(option.value, '|');
    if (choices.size() < 2 || std::ranges::find(choices, value) != choices.end()) return;
    throw Error(Fault::usage, "--" + option.name + " takes " + option.value + ", not \"" + value + '"');
}

[[noreturn]] void reject_option(const std::string& typed, const Command& command, const std::string& see_help) {
    std::vector<std::string> names;
    for (const auto& option : command.all_options()) names.push_back("--" + option.name);
    const auto suggestion = nearest_word(before(typed, "="), names);
    std::string advice = suggestion.empty() ? see_help : "; did you mean " + suggestion + '?';
    if (suggestion.empty() && command.operands == Operands::query) advice = "; to search for it, put it after --";
    throw Error(Fault::usage, "there is no option " + typed + advice);
}

}  // namespace

Arguments parse_arguments(const Program& program, const Command& command, const std::vector<std::string>& words) {
    const auto options = command.all_options();
    po::options_description description;
    for (const auto& option : options) {
        const auto names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
        if (option.value.empty()) {
            description.add_options()(names.c_str(), "");
        } else {
            description.add_options()(names.c_str(), po::value<std::string>(), "");
        }
    }
    const auto see_help = "; see `" + invocation(program, command) + " --help`";
    Arguments arguments;
    try {
        // Without guessing, a later option cannot change what an abbreviation in somebody's script means.
        const auto parsed =
            po::command_line_parser(words)
                .options(description)
                .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
                .extra_style_parser([&](std::vector<std::string>& rest) { return take_operands(command, rest); })
                .run();
        for (const auto& given : parsed.options) {
            auto& values = given.string_key.empty() ? arguments.operands : arguments.options[given.string_key];
            values.insert(values.end(), given.value.begin(), given.value.end());
        }
    } catch (const po::unknown_option& error) {
        reject_option(error.get_option_name(), command, see_help);
    } catch (const po::error& error) {
        throw Error(Fault::usage, error.what() + see_help);
    }
    for (const auto& option : options) {
        if (arguments.has(option.name)) check_choice(option, arguments.text(option.name));
    }
    if (command.operands == Operands::none && !arguments.operands.empty()) {
        throw Error(Fault::usage, "did not expect \"" + arguments.operands.front() + '"' + see_help);
    }
    return arguments;
}

}  // namespace priorfix::cli
