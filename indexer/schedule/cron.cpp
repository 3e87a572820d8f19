#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "indexer/schedule/schedulers.hpp"
#include "indexer/schedule/tool.hpp"

namespace priorfix {
namespace {

/// cron ends a command at `%` and reads backslashes before the shell does. This form means the same to both.
std::string cron_word(const std::string& text) {
    if (contains(text, '\n') || contains(text, '\r'))
        throw Error(Fault::usage, "a crontab cannot hold a path or a variable with a line break");
    std::string word = "'";
    for (const char c : text)
        word += contains("'%", c) ? std::string{'\'', '\\', c, '\''} : c == '\\' ? "\\''" : std::string{c};
    return word + '\'';
}

std::string cron_line(const Job& job) {
    const auto rhythm = rhythm_of(job.every);
    if (!rhythm) {
        throw Error(Fault::usage, "cron cannot run something every " + spell_interval(job.every) +
                                      "; choose a time that divides an hour or a day, such as 30m, 6h or 1d, or 7d");
    }
    const auto minutes =
        rhythm->minute_step == 0 ? std::to_string(job.offset_minutes()) : "*/" + std::to_string(rhythm->minute_step);
    const auto hours = rhythm->hour_step == 0   ? "0"
                       : rhythm->hour_step == 1 ? "*"
                                                : "*/" + std::to_string(rhythm->hour_step);
    std::string variables;
    for (const auto& [name, value] : job.variables) variables += name + '=' + cron_word(value) + ' ';
    // cron mails what a job prints, which is then only its failures.
    return minutes + ' ' + hours + " * * " + (rhythm->is_weekly ? "1 " : "* ") + variables + cron_word(job.program) +
           " sync --db " + cron_word(job.index) + " >/dev/null # every " + spell_interval(job.every) + ", " +
           job.name() + '\n';
}

/// The user's crontab, in two parts.
struct Crontab {
    std::string ours;
    std::string others;

    Crontab(const Job& job, const ToolResult& listing) {
        for (std::string_view rest = listing.output; !rest.empty(); rest = after(rest, "\n")) {
            const auto line = before(rest, "\n");
            (trim(line).ends_with(job.name()) ? ours : others).append(line).append("\n");
        }
    }
};

void replace_our_line(const Job& job, const std::string& line) {
    const auto listing = run_tool({"crontab", "-l"});
    // Writing a crontab that could not be read would wipe it.
    const bool has_none = listing.found && (trim(listing.errors).empty() ||
                                            contains_any(lowered(listing.errors), {"no crontab", "no such file"}));
    if (!listing.succeeded && !has_none)
        throw Error(Fault::system, "cannot read your crontab: " + std::string(trim(listing.errors)));
    require_tool({"crontab", "-"}, Crontab(job, listing).others + line);
}

}  // namespace

Scheduler cron_scheduler() {
    return {"cron",
            [] {
                return run_tool({"crontab", "-l"}).found;
            },
            cron_line,
            [](const Job& job) {
                return Crontab(job, run_tool({"crontab", "-l"})).ours;
            },
            [](const Job& job) -> std::string {
                replace_our_line(job, cron_line(job));
                return "by a line in your crontab.";
            },
            [](const Job& job) { replace_our_line(job, ""); }};
}

}  // namespace priorfix
