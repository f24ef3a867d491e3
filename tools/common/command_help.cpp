#include "common/command_help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "mapbake/core/shell_words.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake::tools {
namespace {

/// `text`, with a backslash before each of `special`.
std::string backslashed(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text) {
        if (c == '\\' || c == '\'') {
            escaped += c == '\\' ? "\\e" : "\\(aq";
        } else {
            escaped += backslashed({&c, 1}, "-");
        }
    }
    return escaped;
}

std::string fish_quoted(std::string_view text) {
    return "'" + backslashed(text, "\\'") + "'";
}

/// The words to offer as the value, between spaces.
std::string offered_words(const OptionHelp& option) {
    if (option.value == "STYLE") return join(built_in_styles(), " ");
    if (option.value == "DEVICE") return "auto host";
    if (option.value == "MODE") return "owner province";
    if (option.value.find('|') == std::string::npos) return {};
    std::string words = option.value;
    std::ranges::replace(words, '|', ' ');
    return words;
}

bool takes_path(const OptionHelp& option) {
    const auto mentions = [&](const char* word) { return option.value.find(word) != std::string::npos; };
    return std::ranges::any_of(std::array{"FILE", "DIR", "FOLDER", "OUT", "STYLE"}, mentions);
}

}  // namespace

std::string CommandHelp::brief() const {
    std::string line = summary + ' ';
    std::ranges::replace(line, '\n', ' ');
    return line.substr(0, std::min(line.find(": "), line.find(". ")));
}

std::string help_text(const CommandHelp& command) {
    constexpr std::size_t column = 30;
    std::string text = fmt::format("{}\nUsage: {}\n", command.summary, command.usage);
    std::string_view heading;
    for (const OptionHelp& option : command.options) {
        if (option.heading != heading) text += fmt::format("\n{}:\n", heading = option.heading);
        const std::string term = fmt::format("  {} {}", join(option.names, ","), option.value);
        const std::string gap =
            term.size() < column ? std::string(column - term.size(), ' ') : '\n' + std::string(column, ' ');
        text += fmt::format("{}{}{}\n", term, gap, option.help);
    }
    return text + fmt::format("\nExamples:\n  {}\n", join(command.examples, "\n  "));
}

std::string man_page(const CommandHelp& command) {
    std::string brief = command.brief();
    brief.front() = to_lower(brief.front());
    std::string page = fmt::format(
        ".TH MAPBAKE-{} 1 \"\" \"mapbake {}\" \"mapbake manual\"\n.nh\n.ad l\n"
        ".SH NAME\nmapbake-{} \\- {}\n.SH SYNOPSIS\n{}\n.SH DESCRIPTION\n",
        to_upper(command.name), MAPBAKE_VERSION, command.name, brief, roff(command.usage));
    for (const std::string_view line : split(command.summary, '\n'))
        page += line.starts_with(' ') ? fmt::format(".nf\n{}\n.fi\n", roff(line)) : roff(line) + '\n';
    std::string_view heading;
    for (const OptionHelp& option : command.options) {
        if (option.heading != heading) page += fmt::format(".SH {}\n", to_upper(heading = option.heading));
        page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(join(option.names, ", ")), roff(option.value),
                            roff(option.help));
    }
    page += ".SH EXAMPLES\n.nf\n";
    for (const std::string& example : command.examples) page += roff(example) + '\n';
    return page + ".fi\n.SH SEE ALSO\n\\fBmapbake\\fR(1)\n";
}

std::string man_entry(const CommandHelp& command) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", command.name, roff(command.brief()));
}

std::string bash_completion(const CommandHelp& command) {
    std::string cases;
    std::vector<std::string> names;
    for (const OptionHelp& option : command.options) {
        if (option.is_positional()) continue;
        for (const std::string& name : option.names) {
            names.push_back(name);
            if (!option.value.empty())
                cases += fmt::format("        {}:{}) words='{}' ;;\n", command.name, name, offered_words(option));
        }
    }
    return cases + fmt::format("        {}:*) options='{}' ;;\n", command.name, join(names, " "));
}

std::string zsh_completion(const CommandHelp& command) {
    std::string rules;
    for (const OptionHelp& option : command.options) {
        if (option.is_positional()) continue;
        const std::string words = offered_words(option);
        std::string action = takes_path(option) ? "_files" : " ";
        if (!words.empty()) action = fmt::format("{{compadd {}; {}}}", words, action);
        const std::string value =
            option.value.empty() ? "" : fmt::format(":{}:{}", backslashed(option.value, ":"), action);
        for (const std::string& name : option.names)
            rules += " \\\n    " + shell_quoted(fmt::format("*{}[{}]{}", name, backslashed(option.help, "[]"), value));
    }
    return fmt::format("tools+=({})\n[[ $command != {} ]] || {{ _arguments{} '*:file:_files'; return }}\n",
                       shell_quoted(command.name + ':' + command.brief()), command.name, rules);
}

std::string fish_completion(const CommandHelp& command) {
    const auto rule = [](std::string_view when, std::string_view what, std::string_view help) {
        return fmt::format("complete -c mapbake -n '__mapbake_is {}'{} -d {}\n", when, what, fish_quoted(help));
    };
    std::string rules = rule("help", " -f -a " + command.name, command.brief());
    for (const OptionHelp& option : command.options) {
        if (option.is_positional()) continue;
        std::string what;
        for (const std::string& name : option.names)
            what += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        if (!option.value.empty())
            what += fmt::format(" {} -a {}", takes_path(option) ? "-r" : "-x", fish_quoted(offered_words(option)));
        rules += rule(command.name, what, option.help);
    }
    return rules;
}

}  // namespace mapbake::tools
