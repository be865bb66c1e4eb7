#include "dynamics/integrator.hpp"

#include <cmath>

namespace polmd {
namespace {

BussiThermostat thermostat_of(const System& system, const Scheme& scheme) {
  if (!scheme.bath) return {};
  return {.memory = std::exp(-scheme.time_step / scheme.bath->coupling_time),
          .thermal_energy = units::gas_constant * scheme.bath->temperature,
          .degrees_of_freedom = degrees_of_freedom(system, scheme),
          .seed = scheme.seed};
}

}  // namespace

Integrator::Integrator(Device& device, ForceField& force_field, const System& system,
                       const Scheme& scheme, const std::vector<Vec3d>& velocities)
    : force_field_(force_field),
      atom_count_(system.atom_count()),
      inner_steps_(scheme.inner_steps),
      lengths_{.outer = scheme.time_step, .inner = scheme.time_step / scheme.inner_steps},
      lag_weight_(scheme.lag_weight()),
      thermostat_(thermostat_of(system, scheme)),
      rotates_freely_(system.cell_shape == CellShape::none),
      masses_(device, system.masses),
      velocities_(device, system.masses.size()),
      accelerations_(device, system.masses.size()),
      clock_(device),
      overall_motion_(device),
      samples_(device, SampleLog::capacity),
      fast_virial_(device) {
  velocities_.upload(velocities);
}

Motion Integrator::motion() {
  return {.masses = masses_.data(),
          .positions = force_field_.positions().data(),
          .velocities = velocities_.data(),
          .accelerations = accelerations_.data(),
          .clock = clock_.data(),
          .status = force_field_.status().data()};
}

Program Integrator::all_forces(Detail detail) {
  return Program().concurrently({force_field_.evaluate(Level::nonbonded, detail),
                                 force_field_.evaluate(Level::bonded, detail)});
}

Program Integrator::start() {
  return all_forces(Detail::gradient)
      .launch(StartMotion{atom_count_, motion(), force_field_.gradient(Level::nonbonded),
                          force_field_.gradient(Level::bonded)});
}

Program Integrator::step(Detail detail) {
  const bool sampled = detail != Detail::gradient;
  const GradientShares slow = force_field_.gradient(Level::nonbonded);
  const GradientShares fast = force_field_.gradient(Level::bonded);
  const SampleLog log{samples_.data(), fast_virial_.data()};

  Program program;
  program.launch(OpenStep{atom_count_, motion(), lengths_});
  for (int inner = 1; inner < inner_steps_; ++inner) {
    program.then(force_field_.evaluate(Level::bonded, detail));
    if (sampled) program.launch(SampleInnerStep{log, force_field_.totals(Level::bonded)});
    program.launch(InnerStep{atom_count_, motion(), fast, lengths_.inner});
  }
  program.then(all_forces(detail));
  program.launch(CloseStep{atom_count_, motion(), slow, fast, lengths_, lag_weight_, thermostat_});
  if (sampled) {
    program.launch(SampleStep{log, force_field_.totals(Level::nonbonded),
                              force_field_.totals(Level::bonded), motion(),
                              force_field_.lattice().data(), inner_steps_});
  }
  return program;
}

Program Integrator::remove_overall_motion() {
  if (atom_count_ == 1) return {};  // see overall_modes
  return Program()
      .launch(MeasureOverallMotion{atom_count_, motion(), rotates_freely_, overall_motion_.data()})
      .launch(SubtractOverallMotion{atom_count_, motion(), overall_motion_.data()});
}

void Integrator::set_steps_done(std::int64_t steps) {
  Clock clock = clock_.download();
  clock.step = steps;
  clock_.upload(clock);
}

Snapshot Integrator::snapshot() const {
  Snapshot snapshot{force_field_.positions().download(), velocities_.download(),
                    accelerations_.download()};
  const double scale = clock_.download().velocity_scale;
  for (Vec3d& velocity : snapshot.velocities) velocity = scale * velocity;
  return snapshot;
}

std::vector<Region> Integrator::memory() const {
  std::vector<Region> regions = force_field_.memory();
  regions.insert(regions.end(), {force_field_.positions().region(), velocities_.region(),
                                 accelerations_.region(), clock_.region(), fast_virial_.region()});
  return regions;
}

}  // namespace polmd
