#include "model/input.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "io/files.hpp"
#include "io/line_reader.hpp"
#include "model/cell_choice.hpp"
#include "model/charges.hpp"
#include "model/dispersion.hpp"
#include "model/electrostatics.hpp"
#include "model/ewald.hpp"
#include "model/four_site_water.hpp"
#include "model/lacking_terms.hpp"
#include "model/molecules.hpp"
#include "model/outer_field.hpp"
#include "model/restraint_records.hpp"
#include "model/snap_assignment.hpp"
#include "model/united_atoms.hpp"
#include "model/valence_assignment.hpp"
#include "model/van_der_waals.hpp"

namespace polmd {
namespace {

/// Makes molecules whole, as far as that can be done, and says whether they are. `fail(atom,
/// problem)` gives the error for a problem with an atom.
template <class Fail>
bool settle(Configuration& configuration, const Topology& topology, Fail fail) {
  if (const auto pair = find_coincident_atoms(configuration.positions, configuration.cell)) {
    throw fail(pair->second, fmt::format("atoms {} and {} are on the same spot", pair->first + 1,
                                         pair->second + 1));
  }
  return make_molecules_whole(configuration.positions, topology, configuration.cell);
}

/// Positions and a box of the same system from a later frame or another file.
template <class Fail>
Configuration reconfigure(const Input& input, std::vector<Vec3d> positions,
                          const std::optional<Box>& box, Fail fail) {
  if (box && !input.configuration.cell.box()) {
    throw fail(0, "these atoms have a periodic box, but the system has none");
  }
  Configuration configuration{std::move(positions),
                              box ? choose_cell(box, input.keywords) : input.configuration.cell};
  if (!settle(configuration, input.topology, fail) && !input.system.bonds_wrap) {
    throw fail(0, "bonds close a loop through the cell wall, unlike those of the first frame");
  }
  return configuration;
}

auto failure_in(const TrajectoryReader& reader) {
  return [&reader](int atom, std::string_view problem) { return reader.error(atom, problem); };
}

void read_keywords(Input& input, Source key, std::vector<Source> parameters, Use purpose) {
  Messages repeated_below;
  const Keywords key_alone(key, {}, repeated_below);
  input.files.parameters = find_parameter_files(input.files, key_alone);
  for (const auto& path : input.files.parameters) parameters.push_back(read_text(path));
  input.keywords = Keywords(std::move(key), std::move(parameters), input.messages);

  input.keywords.check(Use::energy);
  if (input.keywords.term_on("restrainterm")) input.keywords.check(Use::restraints);
  input.keywords.check(purpose);
}

/// Leaves out those on inactive atoms alone, and finds the bodies that wrapping may still move.
void add_restraints(Input& input) {
  const InactiveAtoms& inactive = input.system.inactive;
  Restraints& restraints = input.system.restraints;
  restraints = read_restraints(input.keywords, input.topology, input.configuration, input.messages);
  std::erase_if(restraints.on_atoms, [&](const Restraint& restraint) {
    return inactive.has_all(std::span(restraint.atoms).first(restraint.atom_count()));
  });
  input.topology.bodies = inactive.free_groups(restraints.movable_bodies(input.topology.bonds));
}

/// The EWALD or DEWALD line that a term in use follows; null if there is none.
const Record* ewald_line(const Keywords& keywords, const Topology& topology) {
  const bool sums_charges = uses_multipoles(keywords) || uses_charges(keywords, topology);
  if (sums_charges && keywords.has("ewald")) return keywords.find("ewald");
  return uses_dispersion(keywords, topology) ? keywords.find("dewald") : nullptr;
}

void give_ewald_sum_a_cell(Input& input) {
  const Keywords& keywords = input.keywords;
  Cell& cell = input.configuration.cell;
  const Record* line = ewald_line(keywords, input.topology);
  if (cell.periodic() || line == nullptr) return;
  const double margin =
      std::max(ewald_cutoff(keywords, cell), ewald_cutoff(keywords, cell, "dewald-cutoff"));
  cell = improvise_cell(input.configuration.positions, margin);
  input.messages.warn(
      line->keyword,
      fmt::format("the system has no box, so the Ewald sum repeats it in a cube of {:.2f} Å",
                  cell.lengths.x));
}

/// The first frame, and all that depends on it but on no lambda.
void read_atoms(Input& input, TrajectoryReader reader) {
  const Keywords& keywords = input.keywords;
  const Frame& frame = *reader.next();
  input.rough_frame_count = reader.rough_frame_count();
  input.title = frame.title;
  input.topology = build_topology(frame, reader.text(), keywords, input.messages);
  complete_bare_hydrogens(input.keywords, input.topology);
  input.alchemy = read_alchemy(keywords, input.topology.atom_count(), input.messages);
  input.configuration = {frame.positions, choose_cell(frame.box, keywords)};
  input.system.inactive = choose_inactive_atoms(keywords, frame.positions);
  input.system.bonds_wrap = !settle(input.configuration, input.topology, failure_in(reader));
  add_restraints(input);
  give_ewald_sum_a_cell(input);
}

System assign_force_field(const Input& input, const Alchemy& alchemy) {
  const Keywords& keywords = input.keywords;
  const Topology& topology = input.topology;
  const Cell& cell = input.configuration.cell;
  System system;
  system.bonds_wrap = input.system.bonds_wrap;
  system.restraints = input.system.restraints;
  system.inactive = input.system.inactive;
  refuse_lacking_terms(keywords, topology);
  for (const int type : topology.type_index) {
    system.masses.push_back(topology.atom_types[type].mass);
  }
  system.bonds = topology.bonds;
  system.cell_shape = cell.shape;
  system.valence = assign_valence(keywords, topology, alchemy);
  system.massless_sites = assign_massless_sites(keywords, topology);
  for (const MasslessSite& site : system.massless_sites) {
    system.inactive.make_follow(site.site, std::array{site.atoms.x, site.atoms.y, site.atoms.z});
  }
  system.valence.erase_if([&](const auto& atoms) { return system.inactive.has_all(atoms); });
  system.van_der_waals = assign_van_der_waals(keywords, topology, cell, alchemy);
  system.dispersion = assign_dispersion(keywords, topology, cell, alchemy);
  system.charges = assign_charges(keywords, topology, cell, alchemy);
  system.electrostatics = assign_electrostatics(keywords, topology, cell, alchemy);
  system.snap = assign_snap(keywords, topology, alchemy);
  system.zbl = assign_zbl(keywords, topology, alchemy);
  if (system.electrostatics || system.charges) system.outer_field = outer_field_of(keywords, cell);
  return system;
}

}  // namespace

System Input::system_at(const Lambdas& lambdas) const {
  Alchemy changed = alchemy;
  if (alchemy.has_ligand()) changed.lambdas = lambdas;
  return assign_force_field(*this, changed);
}

System Input::system_without(Term term) const {
  Input changed = *this;
  changed.keywords = keywords.without(term);
  return assign_force_field(changed, alchemy);
}

Configuration Input::configuration_of(const Frame& frame, const TrajectoryReader& reader) const {
  return reconfigure(*this, frame.positions, frame.box, failure_in(reader));
}

Configuration Input::configuration_of(std::vector<Vec3d> positions, const std::optional<Box>& box,
                                      const std::string& name) const {
  return reconfigure(*this, std::move(positions), box, [&](int /*atom*/, std::string_view problem) {
    return InputError(fmt::format("{}: {}", name, problem));
  });
}

FrameFormatter Input::frame_formatter(int least_decimals) const {
  std::vector<int> atoms(topology.atom_count());
  std::iota(atoms.begin(), atoms.end(), 0);
  return frame_formatter(atoms, least_decimals);
}

FrameFormatter Input::frame_formatter(std::span<const int> atoms, int least_decimals) const {
  std::vector<int> places(topology.atom_count(), -1);
  for (int place = 0; const int atom : atoms) places[atom] = place++;
  std::vector<std::string_view> symbols;
  std::vector<int> types;
  IndexRows bonds;
  for (const int atom : atoms) {
    symbols.emplace_back(topology.atom(atom).symbol);
    types.push_back(topology.atom(atom).type);
    for (const int partner : topology.neighbors(atom)) {
      if (places[partner] >= 0) bonds.entries.push_back(places[partner]);
    }
    bonds.end_row();
  }
  const auto digits = static_cast<int>(std::min<std::int64_t>(keywords.integer("digits"), 10));
  return {title, symbols, types, bonds, std::max(digits, least_decimals)};
}

std::filesystem::path Input::new_file(std::string_view extension) const {
  const auto path = sibling(files.coordinates, extension);
  return keywords.has("noversion") ? path : free_version(path);
}

std::filesystem::path Input::current_file(std::string_view extension) const {
  const auto path = sibling(files.coordinates, extension);
  return keywords.has("noversion") ? path : newest_version(path);
}

Input load(const InputFiles& files, Use purpose, std::optional<Source> key) {
  Input input;
  input.files = files;
  input.files.coordinates = complete_name(files.coordinates, ".xyz");
  TrajectoryReader reader = input.open_trajectory();
  input.files.key = find_key_file(input.files);
  if (!key) key = input.files.key.empty() ? Source{} : read_text(input.files.key);
  read_keywords(input, std::move(*key), {}, purpose);
  read_atoms(input, std::move(reader));
  input.system = assign_force_field(input, input.alchemy);
  return input;
}

Input load_text(std::string coordinates, std::string key, std::string parameters, Use purpose) {
  Input input;
  read_keywords(input, {"input.key", std::move(key)}, {{"input.prm", std::move(parameters)}},
                purpose);
  read_atoms(input, TrajectoryReader(Source{"input.xyz", std::move(coordinates)}));
  input.system = assign_force_field(input, input.alchemy);
  return input;
}

}  // namespace polmd
