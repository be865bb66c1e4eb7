#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "cli/check_settings.hpp"
#include "cli/dynamic_request.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "forces/evaluator.hpp"
#include "model/contacts.hpp"
#include "tasks/dynamic_averages.hpp"
#include "tasks/dynamic_start.hpp"
#include "tasks/rehearsal.hpp"

namespace polmd::cli {
namespace {

void describe_files(const Input& input, const RunStart& start) {
  print_heading("Files");
  print_setting("Coordinates", input.files.coordinates.string());
  print_setting("Title", input.title.empty() ? "none" : input.title);
  print_setting("Key", input.files.key.empty() ? "none" : input.files.key.string());
  for (const auto& path : input.files.parameters) print_setting("Parameters", path.string());
  if (!start.file.empty()) {
    print_setting("Start", fmt::format("{}, at {:.10g} ps; its positions are checked",
                                       start.file.string(), start.progress.time()));
  }
  record("key", input.files.key.empty() ? Json() : Json(input.files.key));
  record("parameter_files", input.files.parameters);
  record("start", start.file.empty() ? input.files.coordinates : start.file);
}

void describe_cell(const Cell& cell, double mass) {
  if (!cell.box()) {
    print_setting("Cell", "none");
    return;
  }
  const auto [a, b, c] = cell.lengths;
  const auto [alpha, beta, gamma] = cell.angles;
  const char* shape = cell.shape == CellShape::octahedron     ? ", truncated octahedron"
                      : cell.shape == CellShape::dodecahedron ? ", rhombic dodecahedron"
                                                              : "";
  print_setting("Cell", fmt::format("{:g} x {:g} x {:g} Ang, angles {:g} {:g} {:g}{}", a, b, c,
                                    alpha, beta, gamma, shape));
  const double density = mass_density(mass, cell.lattice().volume);
  print_setting("Density", fmt::format("{:.4f} g/cm^3", density));
  record("cell", cell);
  record("density_g_cm3", density);
}

void describe_system(const Input& input, const Cell& cell) {
  const System& system = input.system;
  const double mass = std::reduce(system.masses.begin(), system.masses.end());
  print_heading("System");
  print_setting("Atoms", std::to_string(system.atom_count()));
  print_setting("Molecules", std::to_string(input.topology.molecules.size()));
  print_setting("Mass", fmt::format("{:.3f} g/mol", mass));
  describe_cell(cell, mass);
  record("molecules", input.topology.molecules.size());
  record("mass_g_mol", mass);
}

double net_charge(const System& system) {
  double sum = 0;
  if (system.charges) {
    for (const double charge : system.charges->values) sum += charge;
  }
  if (system.electrostatics) {
    for (const Multipole<double>& site : system.electrostatics->multipoles) sum += site.charge;
  }
  return sum;
}

void describe_charge(const Input& input, const Cell& cell) {
  constexpr double rounding = 0.01;  // e, of charges in parameter files
  // The sum of zero keeps a tiny negative charge from showing as -0.
  const double charge = std::round(1e5 * net_charge(input.system)) / 1e5 + 0.0;
  print_setting("Net Charge", fmt::format("{:.5f} e", charge));
  record("net_charge_e", charge);
  if (input.alchemy.lambdas.electrostatic == 1 &&
      std::abs(charge - std::round(charge)) > rounding) {
    warn(fmt::format("the net charge of {:.5f} e is not a whole number; check the atom types",
                     charge));
  } else if (std::abs(charge) > rounding && cell.box()) {
    warn(fmt::format("the cell has a net charge of {:.5f} e; counterions may be missing", charge));
  }
}

void describe_contacts(const Input& input, const Configuration& configuration) {
  const auto [count, closest] = find_close_contacts(input, configuration);
  print_heading("Close Contacts");
  fmt::print("   {} under {} Ang, or {} Ang with a hydrogen{}\n",
             count == 0 ? "none" : std::to_string(count), closest_without_hydrogen,
             closest_to_hydrogen, count == 0 ? "" : "; the closest:");
  Json list = Json::array();
  for (const auto& [first, second, distance] : closest) {
    fmt::print("   {:.3f} Ang  {} and {}\n", distance, input.topology.describe(first),
               input.topology.describe(second));
    list.append({{"atoms", std::array{first + 1, second + 1}}, {"distance_angstrom", distance}});
  }
  record("close_contact_count", count);
  record("close_contacts", list);
  if (count > 0) warn("some atoms are too close; check the cell, and minimize before dynamics");
}

void list_terms(const std::vector<Term>& terms) {
  Json list = Json::array();
  for (const Term term : terms) {
    fmt::print("   {}\n", label(term));
    list.append({{"name", label(term)}});
  }
  fmt::print(
      "\n   The system is too large to evaluate here; `engine analyze` gives the energies.\n");
  record("terms", list);
}

void describe_energies(const Input& input, const Evaluation& evaluation) {
  Json list = Json::array();
  for (const TermEnergy& part : evaluation.terms) {
    if (part.interactions == 0 && part.energy == 0) continue;
    fmt::print("   {:24}{} kcal/mol{:14} interactions\n", label(part.term),
               fixed(part.energy, 16, 4), part.interactions);
    list.append({{"name", label(part.term)},
                 {"energy_kcal_mol", part.energy},
                 {"interactions", part.interactions}});
  }
  const auto steepest = std::ranges::max_element(evaluation.gradient, {},
                                                 [](const Vec3d& slope) { return norm(slope); });
  const auto atom = static_cast<int>(steepest - evaluation.gradient.begin());
  fmt::print("   {:24}{} kcal/mol\n", "All Terms", fixed(evaluation.energy, 16, 4));
  fmt::print("   {:24}{} kcal/mol/Ang, on {}\n", "Largest Force", fixed(norm(*steepest), 16, 4),
             input.topology.describe(atom));
  record("terms", list);
  record("potential_kcal_mol", evaluation.energy);
  record("largest_force", {{"atom", atom + 1}, {"size_kcal_mol_angstrom", norm(*steepest)}});
}

/// The time of an evaluation goes with the length of the lists, and so with the memory.
void describe_terms(const Arguments& arguments, const Input& input,
                    const Configuration& configuration, std::size_t memory) {
  constexpr std::size_t most_evaluated = 500'000'000;  // bytes
  print_heading("Energy Terms");
  if (memory > most_evaluated) {
    list_terms(terms_of(input.system, configuration));
    return;
  }
  const auto device = open_processor(arguments, input);
  Evaluator evaluator(*device, input.system, configuration, Precision::full);
  describe_energies(input, evaluator.evaluate(configuration.positions, configuration.cell.lattice(),
                                              Detail::breakdown));
}

std::size_t describe_memory(const System& system, const Configuration& configuration,
                            const Scheme& scheme, Precision precision) {
  const std::size_t bytes = memory_needed(system, configuration, scheme, precision);
  const double megabytes = static_cast<double>(bytes) / 1e6;
  print_heading("Memory on the Device");
  fmt::print("   {:.3g} {} in {} precision, besides what a GPU's driver takes\n",
             megabytes < 999 ? megabytes : megabytes / 1000, megabytes < 999 ? "MB" : "GB",
             name_of(precision));
  record("precision", name_of(precision));
  record("memory_bytes", bytes);
  return bytes;
}

void check(const Arguments& arguments) {
  const RunRequest request = run_request_of(arguments);
  const Precision precision = precision_of(arguments, Precision::mixed);
  const Input input = open_input(arguments, Use::dynamics);
  const RunPlan plan = plan_run(input, request);
  const RunStart start = read_start(input, plan);
  const Configuration& configuration = start.configuration;

  describe_files(input, start);
  describe_system(input, configuration.cell);
  describe_charge(input, configuration.cell);
  describe_run(plan, start);
  describe_settings(survey_settings(input, request, plan), arguments.option("--all").has_value());
  describe_contacts(input, configuration);
  const std::size_t memory = describe_memory(input.system, configuration, plan.scheme, precision);
  describe_terms(arguments, input, configuration, memory);
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Explain what `dynamic` would do with the same arguments, without a GPU",
          .answers = "As for `dynamic`",
          .example =
              "engine check system.xyz params.key\n"
              "engine check system.xyz params.key --time-step 2 --pressure 1",
          .options = with_run_options(
              {{"--all", "", "Also list the force field's scale factors and coefficients"}}),
          .run = check};
}

}  // namespace polmd::cli
