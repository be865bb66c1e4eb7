// analyze G and C: what the system holds, and how it is connected.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "cli/analyses.hpp"
#include "cli/result.hpp"
#include "model/graph.hpp"
#include "tasks/dynamic_averages.hpp"

namespace polmd::cli {
namespace {

/// Drivers take a line that starts with the name of a term for its energy, so no label may.
void print_fact(std::string_view label, std::string value) {
  std::ranges::transform(value, value.begin(), [](unsigned char c) { return std::toupper(c); });
  fmt::print(" {:<27} {:>20}\n", label, value);
}

void print_fact(std::string_view label, double value) {
  print_fact(label, fmt::format("{:.4f}", value));
}

std::string lattice_type(const Cell& cell) {
  if (cell.shape == CellShape::octahedron) return "truncated octahedron";
  if (cell.shape == CellShape::dodecahedron) return "rhombic dodecahedron";
  if (cell.angles.x != 90 || cell.angles.z != 90) return "triclinic";
  return cell.angles.y != 90 ? "monoclinic" : "orthogonal";
}

void print_cell(const Cell& cell) {
  fmt::print("\n Periodic Boundary Box :\n\n");
  constexpr std::array lengths{"a-Axis Length", "b-Axis Length", "c-Axis Length"};
  constexpr std::array angles{"Alpha Angle", "Beta Angle", "Gamma Angle"};
  for (int axis = 0; axis < 3; ++axis) print_fact(lengths.at(axis), cell.lengths[axis]);
  for (int axis = 0; axis < 3; ++axis) print_fact(angles.at(axis), cell.angles[axis]);
  print_fact("Cell Volume", cell.lattice().volume);
  print_fact("Lattice Type", lattice_type(cell));
  fmt::print("\n Lattice Vectors :\n\n");
  for (int axis = 0; axis < 3; ++axis) {
    fmt::print("   {}   {}\n", "abc"[axis], fixed(cell.lattice().vectors[axis], 14, 4));
  }
}

void print_cutoff(std::string_view label, double cutoff) {
  if (cutoff <= 1000) print_fact(label, cutoff);
}

template <class Model>
void print_range(std::string_view purpose, const Model& model) {
  const std::optional<EwaldSum>& ewald = model.ewald;
  if (!ewald) return print_cutoff("Cutoff", model.cutoff);
  fmt::print("\n PME for {} :\n\n", purpose);
  print_fact("Ewald Coefficient", ewald->coefficient);
  print_fact("Real-Space Cutoff", model.cutoff);
  print_fact("Grid Dimensions", fmt::format("{:3}", fmt::join(ewald->grid, " ")));
  print_fact("B-Spline Order", std::to_string(ewald->order));
}

void print_models(const System& system, const Keywords& keywords) {
  const auto print_choice = [&](std::string_view label, std::string_view keyword) {
    print_fact(label, std::string(keywords.choice(keyword)));
  };
  if (const Record* name = keywords.find("forcefield"); name != nullptr && name->size() > 0) {
    fmt::print("\n");
    print_fact("Force Field Name :", std::string(name->field(0).text));
  }
  if (system.van_der_waals) {
    fmt::print("\n");
    print_choice("VDW Function", "vdwtype");
    print_choice("Size Descriptor", "radiustype");
    print_choice("Size Unit Type", "radiussize");
    print_choice("Size Combining Rule", "radiusrule");
    print_choice("Well Depth Rule", "epsilonrule");
    print_cutoff("VDW Cutoff", system.van_der_waals->cutoff);
  }
  if (const auto& model = system.dispersion) {
    fmt::print("\n");
    print_fact("VDW Function", "damped dispersion");
    print_range("Dispersion", *model);
  }
  if (const auto& model = system.charges) {
    fmt::print("\n");
    print_fact("Electrostatics", "partial charge");
    print_range("Electrostatics", *model);
  }
  if (const auto& model = system.electrostatics) {
    fmt::print("\n");
    if (model->multipole_term) print_fact("Electrostatics", "atomic multipole");
    const auto has_core = [](const auto& pair) { return pair.penetration.exponents[0] != 0; };
    if (std::ranges::any_of(model->pairs, has_core))
      print_fact("Electrostatics", "charge penetration");
    if (model->repulsion) print_fact("VDW Function", "Pauli repulsion");
    if (model->charge_transfer) print_fact("Induction", "charge transfer");
    if (model->polarization) {
      print_fact("Induction", "induced dipole");
      print_choice("Induction Type", "polarization");
    }
    print_range("Electrostatics", *model);
  }
}

}  // namespace

void print_system(const Input& input, const Cell& cell, Json& result) {
  const System& system = input.system;
  const double mass = std::reduce(system.masses.begin(), system.masses.end());
  fmt::print("\n Overall System Contents :\n\n");
  print_fact("Number of Atoms", std::to_string(system.atom_count()));
  print_fact("Number of Molecules", std::to_string(input.topology.molecules.size()));
  print_fact("Total System Mass", mass);
  result.set("molecules", input.topology.molecules.size());
  result.set("mass_g_mol", mass);
  if (cell.box()) {
    const double volume = cell.lattice().volume;
    const double density = mass_density(mass, volume);
    print_fact("System Density", density);
    print_cell(cell);
    result.set("density_g_cm3", density);
    Json shape = cell;
    shape.set("volume_angstrom3", volume);
    result.set("cell", shape);
  }
  print_models(system, input.keywords);
}

void print_connections(const Topology& topology, const AtomChoice& chosen) {
  constexpr int reach = 4;
  std::array<std::vector<std::array<int, 2>>, reach> pairs;  // by bonds between them, less 1
  Neighborhood near(topology.bonds, reach);
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    for (const int partner : near.move_to(atom)) {
      if (partner > atom) pairs.at(near.steps_to(partner) - 1).push_back({atom + 1, partner + 1});
    }
  }

  if (!pairs.front().empty()) fmt::print("\n Total Number of Pairwise Atomic Interactions :\n\n");
  for (int i = 0; i < reach && !pairs.at(i).empty(); ++i) {
    fmt::print(" Number of 1-{} Pairs{:22}\n", i + 2, pairs.at(i).size());
  }
  Json result = Json::object();
  for (int i = 0; i < reach && !pairs.at(i).empty(); ++i) {
    auto& listed = pairs.at(i);
    std::erase_if(listed, [&](auto pair) { return !chosen[pair[0] - 1] || !chosen[pair[1] - 1]; });
    std::ranges::sort(listed);
    fmt::print("\n List of 1-{} Connected Atomic Interactions :\n\n", i + 2);
    for (const auto& [first, second] : listed) fmt::print("{:8} {:7}\n", first, second);
    if (wants_json()) result.set(fmt::format("1-{}", i + 2), listed);
  }
  record("connections", result);
}

}  // namespace polmd::cli
