#include "tasks/dynamic_vectors.hpp"

#include <algorithm>

#include "forces/mapped.hpp"
#include "model/molecules.hpp"
#include "tasks/moments.hpp"

namespace polmd {
namespace {

std::vector<Vec3d> in_debyes(const std::vector<Vec3d>& dipoles) {
  return mapped(dipoles, [](const Vec3d& dipole) { return units::debyes * dipole; });
}

System probed_system(const System& system, const std::vector<double>& series, bool with_exchange) {
  // Lets an atom that is not polarizable show its field, and disturbs no other.
  constexpr double least_polarizability = 1e-9;  // Å³
  System probed;
  probed.masses = system.masses;
  probed.bonds = system.bonds;
  probed.cell_shape = system.cell_shape;
  probed.bonds_wrap = system.bonds_wrap;
  probed.outer_field = system.outer_field;
  Electrostatics& model = probed.electrostatics.emplace(system.electrostatics.value());
  if (!with_exchange) model.exchange.reset();
  Polarization& dipoles = model.polarization.value();
  dipoles.series = series;
  for (double& value : dipoles.polarizabilities) value = std::max(value, least_polarizability);
  return probed;
}

}  // namespace

FieldProbe::FieldProbe(Device& device, const System& system, const Configuration& first,
                       Precision precision, const std::vector<double>& series, bool with_exchange)
    : system_(probed_system(system, series, with_exchange)),
      evaluator_(device, system_, first, precision) {}

std::vector<Vec3d> FieldProbe::induce(const Configuration& configuration) {
  evaluator_.evaluate(configuration.positions, configuration.cell.lattice(), Detail::gradient);
  return evaluator_.force_field().induced_dipoles();
}

std::vector<Vec3d> FieldProbe::dipoles(const Configuration& configuration) {
  return in_debyes(induce(configuration));
}

std::vector<Vec3d> FieldProbe::fields(const Configuration& configuration) {
  const Polarization& model = system_.electrostatics.value().polarization.value();
  std::vector<Vec3d> vectors = induce(configuration);
  for (int atom = 0; Vec3d & vector : vectors) {
    vector = units::megavolts_per_cm / model.polarizabilities[atom++] * vector;
  }
  return vectors;
}

FrameVectors::FrameVectors(Device& device, const Input& input, const System& system,
                           const Configuration& first, Precision precision)
    : input_(input) {
  if (!system.electrostatics || !system.electrostatics->polarization) return;
  const std::vector<double> direct{1};
  if (input.keywords.has("save-udirect")) {
    direct_dipoles_.emplace(device, system, first, precision, direct, true);
  }
  if (input.keywords.has("save-defield")) {
    direct_fields_.emplace(device, system, first, precision, direct, false);
  }
  if (input.keywords.has("save-tefield")) {
    const Polarization& model = system.electrostatics.value().polarization.value();
    total_fields_.emplace(device, system, first, precision, model.series, false);
  }
}

FrameSums FrameVectors::complete(SavedFrame& frame, const Simulation& simulation) {
  const Keywords& keywords = input_.keywords;
  if (keywords.latest({"save-uinduce", "save-usystem"}) != nullptr) {
    frame.induced_dipoles = in_debyes(simulation.induced_dipoles());
  }
  if (keywords.latest({"save-ustatic", "save-ucharge", "save-usystem"}) != nullptr) {
    add_permanent_dipoles(frame, simulation);
  }
  if (direct_dipoles_) frame.direct_dipoles = direct_dipoles_->dipoles(simulation.configuration());
  if (direct_fields_) frame.direct_fields = direct_fields_->fields(simulation.configuration());
  if (total_fields_) frame.total_fields = total_fields_->fields(simulation.configuration());

  FrameSums sums;
  if (keywords.has("save-usystem")) {
    sums.charge_dipoles = by_type(frame.charge_dipoles);
    sums.static_dipoles = by_type(frame.static_dipoles);
    sums.induced_dipoles = by_type(frame.induced_dipoles);
  }
  if (keywords.has("save-vsystem")) sums.velocities = by_type(simulation.snapshot().velocities);
  return sums;
}

/// A charge's dipole is about the centre of mass, with the atoms where the frame shows them.
void FrameVectors::add_permanent_dipoles(SavedFrame& frame, const Simulation& simulation) const {
  const System& system = input_.system;
  auto [positions, cell] = simulation.configuration();
  if (!input_.keywords.has("unwrap-coords")) wrap_molecules(positions, input_.topology, cell);
  const Vec3d centre = mass_moments(positions, system.masses).centre;
  std::vector<Multipole<double>> multipoles = simulation.multipoles();
  multipoles.resize(positions.size());
  for (int atom = 0; atom < system.atom_count(); ++atom) {
    frame.charge_dipoles.push_back(units::debyes * multipoles[atom].charge *
                                   (positions[atom] - centre));
    frame.static_dipoles.push_back(units::debyes * multipoles[atom].dipole);
  }
}

FrameSums::ByType FrameVectors::by_type(const std::vector<Vec3d>& vectors) const {
  FrameSums::ByType sums;
  for (int atom = 0; const Vec3d& vector : vectors)
    sums[input_.topology.atom(atom++).type] += vector;
  return sums;
}

}  // namespace polmd
