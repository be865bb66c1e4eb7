#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/result.hpp"
#include "io/files.hpp"
#include "io/input_error.hpp"
#include "io/xyz_reader.hpp"
#include "report/run_page.hpp"

namespace polmd::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view table_ending = ".thermo.csv";

/// The name that the files of a run share, from the name of any of them, or from itself.
std::string base_of(const std::string& name) {
  if (is_file(name + std::string(table_ending))) return name;
  const fs::path base = sibling(name, "");
  const bool has_two_endings = name.ends_with(table_ending) || name.ends_with(".final.xyz");
  return (has_two_endings ? sibling(base, "") : base).string();
}

/// That of the coordinates, if they are still there.
std::string title_of(const std::string& base) {
  for (const char* ending : {".final.xyz", ".xyz", ".arc"}) {
    if (!is_file(base + ending)) continue;
    try {
      const std::string title = FrameReader(fs::path(base + ending)).next()->title;
      if (!title.empty()) return title;
    } catch (const InputError&) {
      warn(fmt::format("{}{} gives no title, as it cannot be read", base, ending));
    }
  }
  return fs::path(base).filename().string();
}

void record_run(const RunIdentity& run, const ThermoTable& table, const RunStatistics& statistics) {
  record("title", run.title);
  record("unfinished", run.unfinished);
  record("frame_count", table.size());
  record("total_time_ps", table.time.back());
  record("averaged_from_ps", statistics.from);
  Json averages = Json::object();
  for (const auto& [quantity, mean, deviation, least, most] : statistics.averages) {
    Json average = mean;
    average.set("deviation", deviation);
    average.set("least", least);
    average.set("most", most);
    averages.set(quantity.name, average);
  }
  record("averages", averages);
  if (!statistics.drift) return;
  record("drift_kcal_mol_ns", statistics.drift->slope);
  record("drift_kt_ns_per_freedom", statistics.drift->per_freedom);
}

std::string report_run(const std::string& base, const fs::path& table_file,
                       const Arguments& arguments) {
  const auto from = arguments.option("--from");
  const ThermoTable table = parse_thermo_table(read_source(table_file));
  if (table.size() == 0) throw InputError(table_file.string() + " holds no frame yet");
  const RunStatistics statistics =
      run_statistics(table, from ? std::optional(from->real()) : std::nullopt);
  const RunIdentity run{.title = title_of(base),
                        .table_name = table_file.filename().string(),
                        .unfinished = is_file(base + ".ckpt.lock")};
  record_run(run, table, statistics);
  return run_page(run, table, statistics);
}

void report(const Arguments& arguments) {
  // A key file may follow, as it does for the other subcommands.
  const std::vector<std::string>& words = arguments.answers;
  if (words.size() != 1 && !(words.size() == 2 && words.back().ends_with(".key"))) {
    throw UsageError("name one run, such as system.xyz");
  }
  const std::string& name = words.front();
  const std::string base = base_of(name);
  const Argument output =
      arguments.option("--output").value_or(Argument{"", base + ".report.html"});
  // Any other file could be one of the user's inputs or results.
  const std::string ending = lower_case(fs::path(output.text).extension().string());
  if (ending != ".html" && ending != ".htm") output.refuse("the name of an .html file");

  const bool names_table = lower_case(name).ends_with(".csv");
  const fs::path table = names_table ? name : base + std::string(table_ending);
  if (!is_file(table)) {
    throw InputError(fmt::format("there is no {} to report on", table.string()),
                     "`engine dynamic` writes it, from its first saved frame on");
  }
  replace_file(output.text, {report_run(base, table, arguments)});
  record("page", output.text);
  fmt::print("\n Report Written To :  {}\n", output.text);
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Write an HTML page of charts and averages for a run",
      .answers = "The coordinates that the run started from, or any of its files",
      .example = "engine report system.xyz\nengine report system.xyz --from 200 -o settled.html",
      .options = {{"-o,--output", "FILE", "The page; default BASE.report.html"},
                  {"--from", "PS", "Average from this time on; default the second half"}},
      .reads_system = false,
      .run = report};
}

}  // namespace polmd::cli
