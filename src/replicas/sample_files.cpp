#include "replicas/sample_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/csv.hpp"
#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "tasks/dynamic_fingerprint.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view states_name = "states.csv";
constexpr std::string_view states_signature = "# polmd states 1";
constexpr std::string_view samples_signature = "# polmd energies 1";
constexpr std::size_t sample_decimals = 4;

fs::path samples_path(const fs::path& folder, int replica) {
  return replica_folder(folder, replica) / "energies.csv";
}

/// The lines after the signature that are not blank, as cells.
std::vector<std::vector<Token>> rows_of(const Source& source, std::string_view signature) {
  Token rest{&source, source.text};
  if (const Token first = cells_of(take_line(rest)).front(); first.text != signature) {
    throw InputError(first, fmt::format("expected '{}'", signature),
                     "another program or a later release has written this file");
  }
  std::vector<std::vector<Token>> rows;
  while (!rest.text.empty()) {
    const Token line = trim(take_line(rest));
    if (!line.text.empty()) rows.push_back(cells_of(line));
  }
  return rows;
}

void require_cells(const std::vector<Token>& row, std::size_t count) {
  if (row.size() != count) throw InputError(row.back(), fmt::format("expected {} columns", count));
}

/// Whether a job that is running, or was killed, has written only the start of this last row.
bool is_torn(const std::vector<Token>& row, std::size_t columns) {
  const std::string_view last = row.back().text;
  const std::size_t point = last.find('.');
  return row.size() < columns || (last != "inf" && (point == std::string_view::npos ||
                                                    last.size() - point <= sample_decimals));
}

StoredStates states_of(const SetPlan& plan) {
  const std::optional<Barostat>& barostat = plan.run.scheme.barostat;
  return {.states = plan.states,
          .pressure = barostat ? std::optional(barostat->pressure) : std::nullopt,
          .model = fmt::format("{:016x}", model_fingerprint(plan.input)),
          .equilibration = plan.sampler.value().equilibration};
}

void refuse_other_samples(const fs::path& folder, const StoredStates& now) {
  if (!has_states(folder)) return;
  const StoredStates then = read_states(folder);
  const auto refuse_if = [&](bool differs, std::string_view what) {
    for (int replica = 0; differs && replica < std::ssize(then.states); ++replica) {
      if (length_of(samples_path(folder, replica)) == 0) continue;
      throw InputError(fmt::format("{} holds samples with {}", folder.string(), what),
                       "go on with the same settings, or move that folder away to start afresh");
    }
  };
  refuse_if(then.states.front().temperature != now.states.front().temperature,
            fmt::format("another temperature, {} K", then.states.front().temperature));
  refuse_if(then.states != now.states, "other lambdas");
  refuse_if(then.pressure != now.pressure, "another pressure or ensemble");
  refuse_if(then.model != now.model, "other atoms, parameters or keywords of the energy");
}

}  // namespace

bool has_states(const fs::path& folder) {
  return is_file(folder / states_name);
}

StoredStates read_states(const fs::path& folder) {
  const Source source = read_source(folder / states_name);
  StoredStates stored;
  for (const std::vector<Token>& row : rows_of(source, states_signature)) {
    if (const std::vector<Token> setting = words(row.front()); setting.size() == 3) {
      if (setting[1].text == "model") stored.model = setting[2].text;
      if (setting[1].text == "equilibration_ps") stored.equilibration = to_real(setting[2]);
    } else if (row.front().text != "state") {
      require_cells(row, 6);
      stored.states.push_back(
          {{to_real(row[1]), to_real(row[2]), to_real(row[3])}, to_real(row[4])});
      if (!row[5].text.empty()) stored.pressure = to_real(row[5]);
    }
  }
  if (stored.states.size() < 2) throw InputError(source.name + " holds fewer than two states");
  return stored;
}

void store_states(const SetPlan& plan, Journal& journal) {
  const StoredStates stored = states_of(plan);
  refuse_other_samples(plan.folder, stored);
  std::string text = fmt::format(
      "{}\n# model {}\n# equilibration_ps {}\n"
      "state,ele_lambda,vdw_lambda,tors_lambda,temperature_k,pressure_atm\n",
      states_signature, stored.model, stored.equilibration);
  for (int state = 0; const auto& [lambdas, temperature] : stored.states) {
    text += fmt::format("{},{},{},{},{},{}\n", state++, lambdas.electrostatic,
                        lambdas.van_der_waals, lambdas.torsion, temperature,
                        stored.pressure ? fmt::format("{}", *stored.pressure) : "");
  }
  journal.change({},
                 {{plan.folder / states_name, [&](const OpenFile& file) { file.store({text}); }}});
}

std::string sample_row(double time, std::span<const double> reduced_potentials) {
  std::string row = fmt::format("{:.6f}", time);
  for (const double value : reduced_potentials)
    row += fmt::format(",{:.{}f}", value, sample_decimals);
  return row + '\n';
}

Addition sample_addition(const SetPlan& plan, int replica, std::string rows) {
  const fs::path path = samples_path(plan.folder, replica);
  std::string heading;
  if (length_of(path) == 0) {
    heading = fmt::format("{}\ntime_ps", samples_signature);
    for (int state = 0; state < plan.size(); ++state) heading += fmt::format(",u_{}", state);
    heading += '\n';
  }
  return added_lines(path, {std::move(heading), std::move(rows)});
}

Samples read_samples(const fs::path& folder, const StoredStates& stored, int replica) {
  const fs::path path = samples_path(folder, replica);
  if (length_of(path) == 0) return {};
  const Source source = read_source(path);
  const std::size_t states = stored.states.size();
  std::vector<std::vector<Token>> rows = rows_of(source, samples_signature);
  if (!rows.empty() && !source.text.ends_with('\n') && is_torn(rows.back(), 1 + states)) {
    rows.pop_back();
  }
  Samples samples;
  for (const std::vector<Token>& row : rows) {
    if (row.front().text == "time_ps") continue;
    require_cells(row, 1 + states);
    const double time = to_real(row.front());
    // A replica whose checkpoint was removed has begun again, and its new samples replace the old.
    samples.times.erase(std::ranges::lower_bound(samples.times, time), samples.times.end());
    samples.reduced_potentials.resize(samples.times.size() * states);
    if (time <= stored.equilibration) continue;
    samples.times.push_back(time);
    for (int state = 0; const Token& cell : std::span(row).subspan(1)) {
      const bool is_infinite = state++ != replica && cell.text == "inf";
      samples.reduced_potentials.push_back(is_infinite ? std::numeric_limits<double>::infinity()
                                                       : to_real(cell));
    }
  }
  return samples;
}

}  // namespace polmd
