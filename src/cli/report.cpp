#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "cli/command.hpp"
#include "cli/free_energy_log.hpp"
#include "cli/output.hpp"
#include "cli/result.hpp"
#include "io/files.hpp"
#include "io/input_error.hpp"
#include "io/xyz_reader.hpp"
#include "replicas/set_plan.hpp"
#include "report/free_energy_page.hpp"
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

void report_run(Page& page, const std::string& base, const fs::path& table_file,
                const Arguments& arguments) {
  const auto from = arguments.option("--from");
  const ThermoTable table = parse_thermo_table(read_source(table_file));
  if (table.size() == 0) throw InputError(table_file.string() + " holds no frame yet");
  const RunStatistics statistics =
      run_statistics(table, from ? std::optional(from->real()) : std::nullopt);
  const RunIdentity run{.table_name = table_file.filename().string(),
                        .unfinished = is_file(base + ".ckpt.lock")};
  record_run(run, table, statistics);
  add_run(page, run, table, statistics);
}

void report_job(Page& page, const std::vector<fs::path>& folders) {
  std::vector<LegResult> legs;
  bool unfinished = false;
  for (const fs::path& folder : folders) {
    legs.push_back(analyze_leg(folder));
    unfinished = unfinished || is_file(lock_of_set(folder));
  }
  report_stored_legs(legs);
  if (unfinished)
    page.notice("The job was still going when this page was made, or had been killed.");
  add_free_energies(page, legs);
}

/// A folder with one run stands for it. A key file may follow, as for the other subcommands.
std::string named_run(const std::vector<std::string>& words) {
  const bool has_key = words.size() == 2 && words.back().ends_with(".key");
  if (words.size() != 1 && !has_key) {
    throw UsageError("name one run by its coordinates, such as system.xyz");
  }
  const fs::path name(words.front());
  std::vector<fs::path> tables;
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(name, no_folder)) {
    if (file.string().ends_with(table_ending)) tables.push_back(file);
  }
  if (tables.size() == 1) return tables.front();
  return name.has_filename() ? name : name.parent_path();
}

std::string name_a_replica(const fs::path& set_folder) {
  return "name one of the replicas, as in " + replica_folder(set_folder, 0).string();
}

[[noreturn]] void refuse_missing(const std::string& base, const fs::path& table) {
  const fs::path copies = replicas_folder(base + ".xyz");
  throw InputError(
      fmt::format("there is no {} and no free-energy job to report on", table.string()),
      is_directory(copies) ? name_a_replica(copies)
                           : "`engine dynamic` writes it, from its first saved frame on");
}

void report(const Arguments& arguments) {
  const std::string name = named_run(arguments.answers);
  if (is_directory(replica_folder(name, 0))) {
    throw InputError(name + " holds several runs", name_a_replica(name));
  }
  const std::string base = base_of(name);
  const Argument output =
      arguments.option("--output").value_or(Argument{"", base + ".report.html"});
  // Any other file could be one of the user's inputs or results.
  const std::string ending = lower_case(fs::path(output.text).extension().string());
  if (ending != ".html" && ending != ".htm") output.refuse("the name of an .html file");

  // The name of the table or of the job asks for that alone, and any other for both.
  const bool names_table = lower_case(name).ends_with(".csv");
  const bool names_job = !leg_folders(name).empty();
  const fs::path table = names_table ? name : base + std::string(table_ending);
  const fs::path job = names_job ? fs::path(name) : free_energy_folder(base + ".xyz");
  const std::vector<fs::path> legs = names_table ? std::vector<fs::path>{} : leg_folders(job);
  const bool has_run = !names_job && is_file(table);
  if (!has_run && legs.empty()) refuse_missing(base, table);
  if (!has_run && arguments.option("--from")) {
    throw UsageError("--from is for a run; a free-energy job has its own --equilibration");
  }

  const std::string title = title_of(base);
  Page page(legs.empty() ? "Molecular dynamics" : "Free energy", title);
  if (!legs.empty()) report_job(page, legs);
  if (!legs.empty() && has_run) page.heading("Molecular dynamics");
  if (has_run) report_run(page, base, table, arguments);
  replace_file(output.text, {page.html()});
  record("title", title);
  record("page", output.text);
  fmt::print("\n Report Written To :  {}\n", output.text);
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Write an HTML page of charts and averages for a run or a free-energy job",
      .answers = "The coordinates that it started from, or any of its files",
      .example = "engine report system.xyz\nengine report system.xyz --from 200 -o settled.html",
      .options = {{"-o,--output", "FILE", "The page; default BASE.report.html"},
                  {"--from", "PS", "Average from this time on; default the second half"}},
      .reads_system = false,
      .run = report};
}

}  // namespace polmd::cli
