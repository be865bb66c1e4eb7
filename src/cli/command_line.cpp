#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "io/dcd_reader.hpp"
#include "io/files.hpp"
#include "io/source.hpp"

namespace polmd::cli {
namespace {

constexpr Option json_option{"--json", "", "Print the result as one JSON object, in place of text"};

void add_option(CLI::App& app, const Option& option, Arguments& arguments) {
  const std::string names(option.names);
  const std::string help(option.help);
  const auto store = [&arguments, name = names.substr(names.find("--"))](const std::string& text) {
    arguments.options[name] = text;
  };
  if (option.value.empty()) {
    app.add_flag_callback(names, [store] { store(""); }, help);
  } else {
    app.add_option_function<std::string>(names, store, help)->type_name(std::string(option.value));
  }
}

void add_files(CLI::App& app, const Command& command, Arguments& arguments) {
  app.add_option("coordinates", arguments.coordinates,
                 "Tinker .xyz or .arc file, or a .dcd file and then its .xyz")
      ->type_name("")
      ->required();
  app.add_option("answers", arguments.answers, "[FILE.key] " + std::string(command.answers))
      ->type_name("");
  app.add_option_function<std::string>(
         "-k,--key", [&arguments](const std::string& name) { arguments.key = name; },
         "Key file; default BASE.key, else tinker.key, beside the coordinates")
      ->type_name("FILE");
  app.add_option("-p,--parameters", arguments.parameter_files,
                 "Parameter file, besides any that the key file names")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_command(CLI::App& program, const Command& command, Invocation& invocation) {
  CLI::App& app = *program.add_subcommand(std::string(command.name), std::string(command.summary));
  app.footer("Example:\n" + std::string(command.example));
  app.callback([&] { invocation.command = &command; });
  if (command.reads_system) {
    add_files(app, command, invocation.arguments);
    for (const Option& option : hardware_options) add_option(app, option, invocation.arguments);
  } else if (!command.answers.empty()) {
    app.add_option("words", invocation.arguments.answers, std::string(command.answers))
        ->type_name("");
  }
  for (const Option& option : command.options) add_option(app, option, invocation.arguments);
  add_option(app, json_option, invocation.arguments);
}

/// Moves a key file that follows the coordinates out of the answers.
void take_key_file(Arguments& arguments) {
  if (arguments.answers.empty()) return;
  const std::string word = arguments.answers.front();
  if (!lower_case(std::filesystem::path(word).extension().string()).starts_with(".key")) return;
  if (arguments.key) throw UsageError("two key files are named: " + word + ", " + *arguments.key);
  arguments.key = word;
  arguments.answers.erase(arguments.answers.begin());
}

/// The same for the .xyz file that gives the atoms of a DCD file.
void take_structure_file(Arguments& arguments) {
  if (arguments.answers.empty() || !is_dcd(arguments.coordinates)) return;
  const std::filesystem::path word = arguments.answers.front();
  const std::string extension = lower_case(word.extension().string());
  if (!extension.starts_with(".xyz") && !extension.starts_with(".txyz") &&
      (!extension.empty() || !is_file(word.string() + ".xyz"))) {
    return;
  }
  arguments.structure = word;
  arguments.answers.erase(arguments.answers.begin());
}

}  // namespace

std::vector<std::string> words_of(std::span<const char* const> command_line) {
  constexpr std::array tinker_programs{"analyze",  "bar",      "dynamic",
                                       "minimize", "testgrad", "testvir"};
  std::vector<std::string> words(command_line.begin(), command_line.end());
  if (words.empty()) return words;
  const std::string name = std::filesystem::path(words.front()).filename();
  words.erase(words.begin());
  for (const std::string program : tinker_programs) {
    if (name == program || name == program + "9" || name == program + ".x") {
      words.insert(words.begin(), program);
    }
  }
  return words;
}

std::optional<Invocation> read_command_line(std::span<const Command> commands,
                                            std::vector<std::string> words) {
  Invocation invocation;
  CLI::App program("polmd: molecular dynamics with polarizable force fields", "engine");
  program.set_version_flag("--version", "polmd " POLMD_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      "Example:\nengine dynamic system.xyz params.key\n\n"
      "`engine SUBCOMMAND --help` describes one subcommand.");
  for (const Command& command : commands) add_command(program, command, invocation);

  // In Tinker, any word that starts with -k announces the key file.
  for (std::string& word : words) {
    if (lower_case(word).starts_with("-k")) word = "--key";
  }
  std::ranges::reverse(words);  // CLI11 takes them from the back
  try {
    program.parse(words);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& mistake) {
    throw UsageError(mistake.what());
  }
  if (invocation.command == nullptr) throw UsageError("a subcommand is required");
  if (!invocation.command->reads_system) return invocation;
  take_structure_file(invocation.arguments);
  take_key_file(invocation.arguments);
  if (invocation.arguments.structure.empty()) take_structure_file(invocation.arguments);
  return invocation;
}

}  // namespace polmd::cli
