#include "dynamics/barostats.hpp"

#include "physics/units.hpp"

namespace polmd {

CellRescaling::CellRescaling(Device& device, ForceField& force_field, const Motion& motion,
                             const System& system, const Scheme& scheme)
    : atom_count_(system.atom_count()),
      inner_steps_(scheme.inner_steps),
      motion_(motion),
      lattice_(force_field.lattice().data()),
      fixed_point_(system.restraints.fixed_point()),
      surroundings_(surroundings_of(system, scheme)),
      method_(scheme.barostat->method),
      coupling_(scheme.time_step / scheme.barostat->coupling_time),
      compressibility_(scheme.barostat->compressibility * units::atmospheres),
      state_(device) {}

Program CellRescaling::deform() const {
  return Program().launch(DeformCell{atom_count_, motion_, lattice_, fixed_point_, state_.data()});
}

Program CellRescaling::measure_drift() const {
  return Program().launch(SumMomentumFlux{atom_count_, motion_, state_.data()});
}

Program CellRescaling::choose(const SampleLog& log) const {
  const DeformationKernel kernel{motion_, log, inner_steps_, surroundings_, state_.data()};
  if (method_ == Pressing::nose_hoover) return Program().launch(PushPiston{kernel, coupling_});
  return Program().launch(RelaxCell{
      kernel,
      lattice_,
      {.mobility = compressibility_ * coupling_ / 3, .noisy = method_ == Pressing::bussi}});
}

VolumeTrials::VolumeTrials(Device& device, ForceField& force_field, const Motion& motion,
                           const System& system, const Scheme& scheme)
    : force_field_(force_field),
      motion_(motion),
      fixed_point_(system.restraints.fixed_point()),
      surroundings_(surroundings_of(system, scheme)),
      moves_(scheme.barostat->moves),
      interval_(scheme.barostat->trial_interval),
      first_(device, scheme.barostat->groups.first),
      atoms_(device, scheme.barostat->groups.entries),
      saved_positions_(device, system.masses.size()),
      trial_(device) {
  std::vector<std::uint8_t> shifted(system.masses.size());
  for (const int atom : scheme.barostat->groups.entries) shifted[atom] = 1;
  shifted_ = {device, shifted};
}

Program VolumeTrials::keep_energy() const {
  return Program().launch(KeepEnergy{force_field_.totals(Level::nonbonded),
                                     force_field_.totals(Level::bonded), &trial_.data()->energy});
}

Program VolumeTrials::trial() const {
  const int groups = static_cast<int>(first_.size()) - 1;
  Lattice* lattice = force_field_.lattice().data();
  return Program()
      .launch(ProposeVolume{motion_, lattice, surroundings_, moves_, trial_.data()})
      .launch(ShiftGroups{groups, first_.data(), atoms_.data(), motion_, fixed_point_,
                          trial_.data(), saved_positions_.data()})
      .then(force_field_.aside(force_field_.evaluate_all(Detail::totals)))
      .launch(JudgeVolume{motion_, lattice, force_field_.totals(Level::nonbonded),
                          force_field_.totals(Level::bonded), surroundings_, groups, trial_.data()})
      .launch(EndTrial{static_cast<int>(saved_positions_.size()), motion_, force_field_.gradients(),
                       trial_.data(), saved_positions_.data(), shifted_.data()});
}

}  // namespace polmd
