// How a subcommand describes itself, and what it gets from the command line.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace polmd::cli {

/// A mistake on the command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One word of the command line. Its readers throw a `UsageError` that names it.
struct Argument {
  std::string name;  ///< such as "--steps" or "the number of steps"
  std::string text;

  double real() const;
  double positive_real() const;
  std::int64_t integer() const;
  std::int64_t positive_integer() const;
  bool yes() const;  ///< Y or N

  /// The place of the text among lower-case words, in any letter case.
  std::size_t choice(const std::vector<std::string_view>& words) const;

  /// Throws "NAME must be REQUIREMENT, not 'TEXT'".
  [[noreturn]] void refuse(std::string_view requirement) const;
};

struct Arguments {
  std::string coordinates;
  std::string structure;             ///< the .xyz file that follows a DCD file
  std::optional<std::string> key;    ///< from -k, or a second word that ends in .key
  std::vector<std::string> answers;  ///< the other words, which Tinker would prompt for
  std::vector<std::string> parameter_files;
  std::map<std::string, std::string, std::less<>> options;  ///< those given, by long name

  /// By its long name, such as "--steps". A flag that is set has an empty text.
  std::optional<Argument> option(std::string_view name) const;
  /// Its number, which must be above 0, or 0 or more.
  std::optional<double> positive_option(std::string_view name) const;
  std::optional<double> nonnegative_option(std::string_view name) const;

  /// Counted from 0. An empty word is no answer, and so takes the default.
  std::optional<Argument> answer(std::size_t place, std::string_view name) const;
};

struct Option {
  std::string_view names;  ///< "--steps", or "-n,--steps": the long name comes last
  std::string_view value;  ///< what the help calls its value; empty for a flag
  std::string_view help;
};

/// What `open_hardware` follows. A command that reads a system has them without asking.
inline constexpr auto hardware_options = std::to_array<Option>({
    {"--device", "auto|cpu|gpu[:N]", "With auto, a GPU if the work is large enough to gain"},
    {"--precision", "double|mixed", "Mixed does pair and grid arithmetic in single precision"},
    {"--threads", "N", "On the CPU; default OPENMP-THREADS, else OMP_NUM_THREADS"},
    {"--no-graphs", "", "Launch GPU kernels one by one, for debuggers and sanitizers"},
});

struct Command {
  std::string_view name;
  std::string_view summary;  ///< one line
  std::string_view answers;  ///< help for the words after the coordinates and the key file
  std::string_view example;  ///< one or more command lines
  std::vector<Option> options;
  bool reads_system = true;  ///< takes coordinates and the options that all such commands share
  void (*run)(const Arguments&) = nullptr;  ///< throws on failure
};

Command analyze_command();
Command bar_command();
Command check_command();
Command convert_command();
Command dynamic_command();
Command free_energy_command();
Command info_command();
Command keywords_command();
Command minimize_command();
Command report_command();
Command testgrad_command();
Command testvir_command();

}  // namespace polmd::cli
