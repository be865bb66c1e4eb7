// analyze P: the parameters of each atom.
#include <fmt/format.h>

#include <cmath>

#include "cli/parameter_table.hpp"
#include "model/nonbonded_records.hpp"
#include "model/polarization.hpp"
#include "model/van_der_waals.hpp"
#include "physics/units.hpp"

namespace polmd::cli {
namespace {

void print_atom_definitions(const Input& input, ParameterTables& tables) {
  tables.begin_under("Atom Definition",
                     "   Atom  Symbol  Type  Class  Atomic   Mass  Valence  Description");
  for (int atom = 0; atom < input.topology.atom_count(); ++atom) {
    const AtomType& type = input.topology.atom(atom);
    const double mass = input.system.masses[atom];
    const std::array values{1.0 * type.type, 1.0 * type.atom_class, 1.0 * type.element, mass,
                            1.0 * type.valence};
    if (!tables.admit({&atom, 1}, values)) continue;
    fmt::print("{:6}     {:<3} {:6} {:6} {:5}{} {:4}     {}\n", atom + 1, type.symbol, type.type,
               type.atom_class, type.element, fixed(mass, 10, 3), type.valence, type.description);
  }
}

/// For each atom that has a record of this name, its numbers after the type or class.
void print_records(const Input& input, ParameterTables& tables, std::string_view name,
                   std::string_view title, const std::vector<std::string_view>& columns,
                   int AtomType::* index = &AtomType::atom_class) {
  tables.begin(title, columns);
  const auto records = find_records(input.keywords, name, input.topology, index);
  for (int atom = 0; atom < input.topology.atom_count(); ++atom) {
    if (records[atom] == nullptr) continue;
    std::vector<double> values;
    for (std::size_t i = 1; i < records[atom]->size() && i <= columns.size(); ++i) {
      values.push_back(records[atom]->real(i));
    }
    tables.add({&atom, 1}, values);
  }
}

void print_polarizabilities(const Input& input, const Electrostatics& model,
                            const Polarization& polarization, ParameterTables& tables) {
  const auto assignment = assign_polarization(input.keywords, input.topology);
  if (!assignment) return;
  tables.begin("Dipole Polarizability", {"Alpha", "Thole", "TholeD", "  Polarization Group"});
  for (int atom = 0; atom < input.topology.atom_count(); ++atom) {
    // The model keeps each damping divided by a power of the polarizabilities.
    const Electrostatics::Pair& own = model.pairs[model.kinds[atom] * (model.kind_count + 1L)];
    const double alpha = assignment->term.polarizabilities[atom];
    const Components& groups = assignment->groups;
    tables.add(
        {&atom, 1},
        {polarization.polarizabilities[atom], own.thole * alpha, own.direct * std::sqrt(alpha)},
        fmt::format("{:5}", fmt::join(atom_numbers(groups.members[groups.index[atom]]), " ")));
  }
}

void print_charge_flux(const InteractionList<ChargeFlux>& flux, ParameterTables& tables) {
  tables.begin("Charge Flux", {"Gains of the First, then the Last Atom, by Bond, Bond and Degree"});
  for (const auto& [atoms, formula] : flux.interactions) {
    const Vec3d first = flux.formulas[formula].to_first;
    const Vec3d last = flux.formulas[formula].to_last;
    tables.add(atoms, {first.x, first.y, first.z / units::degrees, last.x, last.y,
                       last.z / units::degrees});
  }
}

/// In the units of the records: e, e bohr and e bohr².
void print_multipoles(const Electrostatics& model, ParameterTables& tables) {
  constexpr std::array frame_names{"None", "Z-Only", "Z-then-X", "Bisector", "Z-Bisect", "3-Fold"};
  tables.begin_under("Atomic Multipole",
                     "           Atom   Z-Axis X-Axis Y-Axis  Frame           Multipole Moments");
  for (int atom = 0; atom < std::ssize(model.frames); ++atom) {
    const Multipole<double>& local = model.multipoles[atom];
    const Vec3d d = local.dipole / units::bohr;
    const Symmetric<double> q = 3 / (units::bohr * units::bohr) * local.quadrupole;
    const std::array values{local.charge, d.x, d.y, d.z, q.xx, q.xy, q.yy, q.xz, q.yz, q.zz};
    if (!tables.admit({&atom, 1}, values)) continue;

    const LocalFrame& frame = model.frames[atom];
    std::string axes;
    for (const int end : {frame.z, frame.x, frame.y}) {
      if (end >= 0) axes += fmt::format(" {:6}", end + 1);
    }
    fmt::print("{:6}   {:6} {:21}   {:10}", tables.row_number(), atom + 1, axes,
               frame_names.at(static_cast<std::size_t>(frame.kind)));
    for (std::size_t next = 0; const std::size_t count : {1, 3, 1, 2, 3}) {
      std::string line(next == 0 ? 0 : 50, ' ');
      for (const std::size_t end = next + count; next < end; ++next) {
        line += fixed(values.at(next) + 0.0, 9, 5);
      }
      fmt::print("{}\n", line);
    }
  }
}

}  // namespace

void print_parameters(const Input& input, const AtomChoice& chosen) {
  const System& system = input.system;
  ParameterTables tables(chosen);
  print_atom_definitions(input, tables);
  print_valence_parameters(input, tables);
  if (system.van_der_waals) {
    const auto index = van_der_waals_index(input.keywords);
    print_records(input, tables, "vdw", "Van der Waals", {"Size", "Epsilon", "Reduction"}, index);
    print_records(input, tables, "vdw14", "Van der Waals 1-4", {"Size", "Epsilon"}, index);
  }
  if (system.dispersion)
    print_records(input, tables, "dispersion", "Damped Dispersion", {"C6", "Damp"});
  if (system.charges) {
    tables.begin("Atomic Partial Charge", {"Charge"});
    for (int atom = 0; atom < system.atom_count(); ++atom) {
      tables.add({&atom, 1}, {system.charges->values[atom]});
    }
  }
  if (const auto& model = system.electrostatics) {
    if (model->repulsion) {
      print_records(input, tables, "repulsion", "Pauli Repulsion", {"Size", "Damp", "Valence"});
    }
    print_multipoles(*model, tables);
    print_records(input, tables, "chgpen", "Charge Penetration", {"Core", "Damp"});
    if (model->polarization) print_polarizabilities(input, *model, *model->polarization, tables);
    if (model->exchange) {
      print_records(input, tables, "exchpol", "Exchange Polarization",
                    {"Spring", "Size", "Damp", "Use"});
    }
    if (model->charge_transfer)
      print_records(input, tables, "chgtrn", "Charge Transfer", {"Charge", "Damp"});
    print_charge_flux(model->flux, tables);
  }
  tables.finish();
}

}  // namespace polmd::cli
