#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "io/dcd_reader.hpp"
#include "io/files.hpp"
#include "io/near_miss.hpp"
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

std::string suggestion_for(const std::string& word, const std::vector<std::string_view>& known) {
  std::optional<std::string_view> nearest = nearest_word(word, known);
  for (const std::string_view name : known) {
    if (!nearest && word.size() > 2 && name.starts_with(word)) nearest = name;
  }
  return nearest ? "; did you mean " + std::string(*nearest) + "?" : "";
}

/// Says what is wrong with the first word that was left over.
std::string describe_extra(const CLI::App& program, std::span<const Command> commands) {
  const std::string word = program.remaining(true).front();
  std::vector<std::string_view> known;
  if (program.get_subcommands().empty()) {
    for (const Command& command : commands) known.push_back(command.name);
    return "'" + word + "' is no subcommand" + suggestion_for(word, known);
  }
  const CLI::App& app = *program.get_subcommands().front();
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  known.assign(names.begin(), names.end());
  return app.get_name() + " does not take " + word +
         suggestion_for(word.substr(0, word.find('=')), known);
}

bool has_extension(const std::string& word, std::string_view extension) {
  return lower_case(std::filesystem::path(word).extension().string()).starts_with(extension);
}

/// Moves parameter files that lead the answers out of them.
void take_parameter_files(Arguments& arguments) {
  while (!arguments.answers.empty() && has_extension(arguments.answers.front(), ".prm")) {
    arguments.parameter_files.push_back(arguments.answers.front());
    arguments.answers.erase(arguments.answers.begin());
  }
}

/// Moves a key file that follows the coordinates out of the answers.
void take_key_file(Arguments& arguments) {
  if (has_extension(arguments.coordinates, ".key")) {
    throw UsageError("the coordinates must come before the key file " + arguments.coordinates);
  }
  if (arguments.answers.empty()) return;
  const std::string word = arguments.answers.front();
  if (!has_extension(word, ".key")) return;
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

  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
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
  } catch (const CLI::ExtrasError&) {
    throw UsageError(describe_extra(program, commands));
  } catch (const CLI::ArgumentMismatch& mistake) {
    const std::string message = mistake.what();
    throw UsageError(message.substr(0, message.find(':')) + " must be given once, with a value");
  } catch (const CLI::RequiredError&) {
    throw UsageError("name the coordinates, such as system.xyz");
  } catch (const CLI::ParseError& mistake) {
    throw UsageError(mistake.what());
  }
  if (invocation.command == nullptr) throw UsageError("a subcommand is required");
  if (!invocation.command->reads_system) return invocation;
  take_structure_file(invocation.arguments);
  take_key_file(invocation.arguments);
  if (invocation.arguments.structure.empty()) take_structure_file(invocation.arguments);
  take_parameter_files(invocation.arguments);
  return invocation;
}

}  // namespace polmd::cli
