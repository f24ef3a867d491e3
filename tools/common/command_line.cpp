#include "common/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>

#include "common/command_help.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake::tools {

struct CommandLine::Parser : CLI::App {
    using CLI::App::App;

    template <class T>
    CLI::Option* add(const std::string& name, const std::string& value, T& target, const std::string& help, Need need) {
        CLI::Option* option = add_option(name, target, help)->option_text(name.starts_with('-') ? value : " ");
        return option->required(need == Need::required);
    }

    /// Always in decimal: CLI11 would read 010 as eight.
    template <class T>
    void add_number(const std::string& name, const std::string& value, T& target, T least, T most,
                    const std::string& help, Need need) {
        const auto read = [&target, name, least, most](const std::string& text) {
            const auto number = parse_number(text);
            if (!number || *number < least || *number > most || static_cast<T>(*number) != *number) {
                throw UsageError(fmt::format("{} must be a {} from {} to {}, not '{}'", name,
                                             std::is_integral_v<T> ? "whole number" : "number", least, most, text));
            }
            target = static_cast<T>(*number);
        };
        add_option_function<std::string>(name, read, help)->option_text(value)->required(need == Need::required);
    }

    /// CLI11 would read `--vector=no` as a flag, and take the next option for a value that was left out.
    void check_options(const std::vector<std::string_view>& words) const {
        for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
            if (!word->starts_with("--") && *word != "-o") continue;
            const std::string name(word->substr(0, word->find('=')));
            const CLI::Option* option = get_option_no_throw(name);
            if (option == nullptr)
                throw UsageError(fmt::format("unknown option {}; see '{} --help'", name, get_name()));
            const bool is_flag = option->get_items_expected_max() == 0;
            if (is_flag && name != *word) throw UsageError(name + " takes no value");
            if (!is_flag && name == *word && (++word == words.end() || word->starts_with("--")))
                throw UsageError(name + " needs a value");
        }
    }

    /// CLI11's own help is laid out differently in each of its versions.
    [[nodiscard]] CommandHelp describe() const {
        CommandHelp command{tool, get_description(), get_name() + " [OPTIONS]", {}, examples};
        for (const CLI::Option* option : get_options(&CLI::Option::get_positional)) {
            const std::string word = option->get_name() + (option->get_items_expected_max() > 1 ? "..." : "");
            command.usage += option->get_required() ? " " + word : " [" + word + "]";
            command.options.push_back({"Positionals", {option->get_name()}, "", option->get_description()});
        }
        for (const std::string& heading : get_groups()) {
            for (const CLI::Option* option : get_options(&CLI::Option::nonpositional)) {
                if (heading.empty() || option->get_group() != heading) continue;
                std::vector<std::string> names;
                for (const std::string& letter : option->get_snames()) names.push_back("-" + letter);
                for (const std::string& word : option->get_lnames()) names.push_back("--" + word);
                command.options.push_back({heading, names, option->get_option_text(), option->get_description()});
            }
        }
        return command;
    }

    std::string tool;
    std::vector<std::string> examples;
};

CommandLine::CommandLine(const std::string& tool, const std::string& summary, const std::vector<std::string>& examples)
    : parser_(std::make_unique<Parser>(summary, "mapbake " + tool)) {
    parser_->tool = tool;
    parser_->examples = examples;
    section("Options");
    parser_->set_help_flag("-h,--help", "Print this help message and exit");
    parser_->set_version_flag("--version", "mapbake " MAPBAKE_VERSION, "Print the version and exit");
    parser_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& target, const std::string& help) {
    parser_->add_flag(name, target, help);
}

void CommandLine::flag(const std::string& name, std::optional<bool>& target, const std::string& help) {
    const std::size_t split = name.find(",!");
    parser_->add_flag_callback(
        name.substr(0, split), [&target] { target = true; }, help);
    parser_->add_flag_callback(
        name.substr(split + 2), [&target] { target = false; }, "The opposite");
}

void CommandLine::text(const std::string& name, const std::string& value, std::string& target, const std::string& help,
                       Need need) {
    parser_->add(name, value, target, help, need)->check([](const std::string& text) {
        return text.empty() ? "the value is empty" : "";
    });
}

void CommandLine::texts(const std::string& name, const std::string& value, std::vector<std::string>& target,
                        const std::string& help, Need need) {
    parser_->add(name, value, target, help, need)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->allow_extra_args(!name.starts_with('-'));
}

void CommandLine::choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
                         const std::string& help) {
    parser_->add(name, join(choices, "|"), target, help, Need::optional)
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void CommandLine::integer(const std::string& name, const std::string& value, int& target, int least, int most,
                          const std::string& help, Need need) {
    parser_->add_number(name, value, target, least, most, help, need);
}

void CommandLine::number(const std::string& name, const std::string& value, double& target, double least, double most,
                         const std::string& help) {
    parser_->add_number(name, value, target, least, most, help, Need::optional);
}

void CommandLine::section(const std::string& heading) {
    parser_->option_defaults()->group(heading);
}

bool CommandLine::parse(int argc, const char* const* argv) {
    // The build asks each tool for its part of the manuals.
    static const std::map<std::string_view, std::string (*)(const CommandHelp&)> forms{{"man", man_page},
                                                                                       {"entry", man_entry},
                                                                                       {"bash", bash_completion},
                                                                                       {"zsh", zsh_completion},
                                                                                       {"fish", fish_completion}};
    if (argc == 3 && std::string_view(argv[1]) == "--describe" && forms.contains(argv[2])) {
        fmt::print("{}", forms.at(argv[2])(parser_->describe()));
        return false;
    }
    parser_->check_options({argv + 1, argv + argc});
    try {
        parser_->parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", help_text(parser_->describe()));
        return false;
    } catch (const CLI::Success& request) {
        parser_->exit(request);
        return false;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; see '{} --help'", error.what(), parser_->get_name()));
    }
    return true;
}

bool CommandLine::was_given(const std::string& name) const {
    return parser_->count(name) > 0;
}

}  // namespace mapbake::tools
