#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "common/error.hpp"
#include "common/io/environment.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/schedule/schedulers.hpp"
#include "indexer/schedule/tool.hpp"
#include "indexer/writing/durable_file.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;

fs::path unit_path(const Job& job, std::string_view kind) {
    const auto config = environment("XDG_CONFIG_HOME");
    const auto home = environment("HOME");
    if (config.empty() && home.empty()) throw Error(Fault::usage, "there is no home folder for a systemd user timer");
    return fs::path(config.empty() ? home + "/.config" : config) / "systemd" / "user" /
           (job.name() + std::string(kind));
}

/// As one word of ExecStart, where `%` and `$` would be expanded and a line break would end the line.
std::string unit_word(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    const bool is_utf8 = valid_utf8(text) == text;
    std::string word = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ' || byte == 0x7F || (!is_ascii(c) && !is_utf8)) {
            word += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
            continue;
        }
        if (contains("\"\\", c)) word += '\\';
        word.append(contains("%$", c) ? 2 : 1, c);
    }
    return word + '"';
}

std::string service_unit(const Job& job) {
    // systemd refuses some characters in a program's path, and reads `$` differently there, but takes all in arguments.
    const bool is_plain =
        std::ranges::all_of(job.program, [](char c) { return is_word_char(c) || contains("/.-+ %", c); });
    const std::string launcher = is_plain ? "" : "/bin/sh -c " + unit_word(R"(exec "$0" "$@")") + ' ';
    std::string variables;
    for (const auto& [name, value] : job.variables) {
        // A dollar sign means nothing here.
        variables +=
            "Environment=" + replace_all(unit_word(std::string(name).append("=").append(value)), "$$", "$") + '\n';
    }
    return "[Unit]\nDescription=Refresh a priorfix index\n\n[Service]\nType=oneshot\nNice=10\n" + variables +
           "ExecStart=" + launcher + unit_word(job.program) + " sync --db " + unit_word(job.index) + '\n';
}

std::string timer_unit(const Job& job) {
    const auto every = spell_interval(job.every);
    auto unit = "[Unit]\nDescription=Refresh a priorfix index every " + every + "\n\n[Timer]\n";
    if (const auto rhythm = rhythm_of(job.every)) {
        const auto field = [](std::int64_t first, std::int64_t step) {
            return step == 0 ? std::to_string(first) : std::to_string(first % step) + '/' + std::to_string(step);
        };
        // Only a calendar makes up for a run that fell into a time when the machine was off.
        unit += std::string("OnCalendar=") + (rhythm->is_weekly ? "Mon " : "") + "*-*-* " +
                field(0, rhythm->hour_step) + ':' + field(job.offset_minutes(), rhythm->minute_step) +
                "\nPersistent=true\n";
    } else {
        unit += "OnActiveSec=5m\nOnUnitActiveSec=" + every + '\n';
    }
    return unit + "\n[Install]\nWantedBy=timers.target\n";
}

std::string both_units(const Job& job, const std::string& service, const std::string& timer) {
    return "# " + printable(unit_path(job, ".service").string()) + '\n' + service + "\n# " +
           printable(unit_path(job, ".timer").string()) + '\n' + timer;
}

std::string installed_units(const Job& job) {
    const auto content = [&](std::string_view kind) {
        std::ifstream file(unit_path(job, kind));
        return std::string(std::istreambuf_iterator<char>(file), {});
    };
    const auto timer = content(".timer");
    return timer.empty() ? "" : both_units(job, content(".service"), timer);
}

void delete_units(const Job& job) {
    for (const auto* kind : {".timer", ".service"}) fs::remove(unit_path(job, kind));
    fs::remove(unit_path(job, "").parent_path() / "timers.target.wants" / (job.name() + ".timer"));
}

std::string install_units(const Job& job) {
    const auto timer = job.name() + ".timer";
    const bool is_new = installed_units(job).empty();
    fs::create_directories(unit_path(job, "").parent_path());
    replace_file(unit_path(job, ".service"), service_unit(job));
    replace_file(unit_path(job, ".timer"), timer_unit(job));
    try {
        require_tool({"systemctl", "--user", "daemon-reload"});
        require_tool({"systemctl", "--user", "enable", "--now", timer});
    } catch (const Error&) {
        if (is_new) delete_units(job);
        throw;
    }
    return "by the systemd user timer " + timer +
           ".\nIt runs while you are logged in; `loginctl enable-linger` keeps it running.";
}

bool has_user_manager() {
    return run_tool({"systemctl", "--user", "show-environment"}).succeeded;
}

void remove_units(const Job& job) {
    const bool is_running = has_user_manager();
    if (is_running) require_tool({"systemctl", "--user", "disable", "--now", job.name() + ".timer"});
    delete_units(job);
    if (is_running) require_tool({"systemctl", "--user", "daemon-reload"});
}

}  // namespace

Scheduler systemd_scheduler() {
    return {"systemd",
            has_user_manager,
            [](const Job& job) { return both_units(job, service_unit(job), timer_unit(job)); },
            installed_units,
            install_units,
            remove_units};
}

}  // namespace priorfix
