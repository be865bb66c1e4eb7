#include "dynamics/integrator.hpp"

#include <cmath>

#include "ops/stochastic.hpp"

namespace polmd {

Integrator::Integrator(Device& device, ForceField& force_field, const System& system,
                       const Scheme& scheme, const std::vector<Vec3d>& velocities)
    : force_field_(force_field),
      atom_count_(system.atom_count()),
      inner_steps_(scheme.inner_steps),
      steps_per_middle_(scheme.inner_steps / scheme.middle_steps()),
      lengths_{.outer = scheme.time_step,
               .middle = scheme.time_step / scheme.middle_steps(),
               .inner = scheme.inner_time_step()},
      lag_weight_(scheme.lag_weight()),
      thermostat_(thermostat_of(system, scheme)),
      overall_modes_(overall_modes(system, scheme)),
      masses_(device, masses_of(system, scheme)),
      velocities_(device, system.masses.size()),
      accelerations_(device, system.masses.size()),
      clock_(device),
      overall_motion_(device),
      samples_(device, SampleLog::capacity),
      fast_virial_(device) {
  velocities_.upload(velocities);
  if (scheme.heats_by(Heating::andersen)) {
    colliders_ = Buffer<int>(device, linked_clusters(atom_count_, scheme.constraints).index);
  }
  if (!scheme.constraints.empty()) {
    constraints_.emplace(device, motion(), force_field.positions().download(),
                         masses_of(system, scheme), scheme);
  }
  if (scheme.barostat && scheme.barostat->method == Pressing::monte_carlo) {
    trials_.emplace(device, force_field, motion(), system, scheme);
  } else if (scheme.barostat) {
    rescaling_.emplace(device, force_field, motion(), system, scheme);
  }
}

Motion Integrator::motion() {
  return {.masses = masses_.data(),
          .positions = force_field_.positions().data(),
          .velocities = velocities_.data(),
          .accelerations = accelerations_.data(),
          .clock = clock_.data(),
          .status = force_field_.status().data()};
}

Program Integrator::follow_clock() const {
  return force_field_.follow_clock(&clock_.data()->step, lengths_.outer);
}

Program Integrator::start() {
  Program program = constraints_ ? constraints_->start() : Program();
  program.then(follow_clock());
  program.then(force_field_.evaluate_all(trials_ ? Detail::totals : Detail::gradient));
  if (trials_) program.then(trials_->keep_energy());
  return program.launch(StartMotion{atom_count_, motion(), force_field_.gradients()});
}

Program Integrator::step(Detail detail) {
  if (rescaling_) detail = Detail::totals;  // it follows the pressure of every step

  Program program = follow_clock().then(drift(0, detail));
  for (int inner = 1; inner < inner_steps_; ++inner) {
    program.then(inner_forces(inner, detail)).then(drift(inner, detail));
  }
  program.then(force_field_.evaluate_all(detail)).then(close(detail));
  if (detail == Detail::gradient) return program;
  // The nonbonded virial counts for the whole step, but its middle part kicked only for h.
  program.then(sample_inner(Level::short_range, steps_per_middle_ - inner_steps_));
  program.launch(SampleStep{sample_log(), force_field_.totals(Level::nonbonded),
                            force_field_.totals(Level::bonded), motion(),
                            force_field_.lattice().data(), inner_steps_});
  if (rescaling_) program.then(rescaling_->choose(sample_log()));
  if (trials_) program.then(trials_->keep_energy());
  return program;
}

/// The forces before an inner step other than the first.
Program Integrator::inner_forces(int inner_step, Detail detail) {
  const bool middle = inner_step % steps_per_middle_ == 0;
  Program program;
  program.concurrently({middle ? force_field_.evaluate(Level::short_range, detail) : Program(),
                        force_field_.evaluate(Level::bonded, detail)});
  if (detail == Detail::gradient) return program;
  if (middle) program.then(sample_inner(Level::short_range, steps_per_middle_));
  return program.then(sample_inner(Level::bonded, 1));
}

/// Adds the virial of a level, for a kick of so many inner steps, to that of the step.
Program Integrator::sample_inner(Level level, int weight) {
  if (!force_field_.has(level)) return {};
  return Program().launch(
      SampleInnerStep{sample_log(), force_field_.totals(level), static_cast<double>(weight)});
}

template <class Drift>
Program Integrator::kick_and_drift(int inner_step, const Drift& drift, Detail detail) {
  Program program;
  if (inner_step > 0) {
    program.launch(InnerStep<Drift>{atom_count_, motion(), force_field_.gradient(Level::bonded),
                                    force_field_.gradient(Level::short_range),
                                    inner_step % steps_per_middle_ == 0 ? lengths_.middle : 0,
                                    drift});
  } else {
    const OpenStep<Drift> open{atom_count_, motion(), lengths_, drift};
    if (constraints_ && !rescaling_) return constraints_->hold_positions(virial(detail), open);
    program.launch(open);
    if (rescaling_) program.then(rescaling_->deform());
  }
  if (constraints_) program.then(constraints_->hold_positions(virial(detail)));
  return rescaling_ ? program.then(rescaling_->measure_drift()) : program;
}

/// From one evaluation of the forces to the next.
Program Integrator::drift(int inner_step, Detail detail) {
  if (thermostat_.method != Heating::langevin) {
    return kick_and_drift(inner_step, FreeDrift{lengths_.inner}, detail);
  }
  const double memory = std::exp(-thermostat_.coupling / inner_steps_);
  return kick_and_drift(inner_step,
                        LangevinDrift{lengths_.inner, memory, thermostat_.bath, thermostat_.seed,
                                      inner_step, inner_steps_},
                        detail);
}

/// From the last forces to the end of the step.
Program Integrator::close(Detail detail) {
  const bool collides = thermostat_.method == Heating::andersen;
  const EndStep end{atom_count_, motion(), thermostat_};
  const CloseStep kick{atom_count_, force_field_.gradients(),  lengths_, lag_weight_,
                       end,         !collides && !constraints_};
  Program program;
  if (kick.ends) return program.launch(kick);
  program.launch(Unsummed<CloseStep>{kick});
  if (collides) program.launch(Collide{atom_count_, motion(), thermostat_, colliders_.data()});
  return constraints_ ? program.then(constraints_->hold_velocities(virial(detail), end))
                      : program.launch(end);
}

/// Where the constraints add theirs; null if the step does not measure.
Symmetric<double>* Integrator::virial(Detail detail) const {
  return detail == Detail::gradient ? nullptr : fast_virial_.data();
}

Program Integrator::remove_overall_motion() {
  if (overall_modes_ == 0) return {};
  return Program()
      .launch(
          MeasureOverallMotion{atom_count_, motion(), overall_modes_ > 3, overall_motion_.data()})
      .launch(SubtractOverallMotion{atom_count_, motion(), overall_motion_.data()});
}

void Integrator::set_steps_done(std::int64_t steps) {
  Clock clock = clock_.download();
  clock.step = steps;
  clock_.upload(clock);
}

void Integrator::set_phase(const PhasePoint& phase) {
  force_field_.positions().upload(phase.positions);
  force_field_.lattice().upload(phase.lattice);
  if (constraints_) constraints_->start_from(phase.positions);
  velocities_.upload(phase.velocities);
  accelerations_.upload(std::vector<Accelerations>(phase.velocities.size()));
  Clock clock = clock_.download();
  clock.velocity_scale = 1;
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
  if (constraints_) regions.push_back(constraints_->memory());
  if (rescaling_) regions.push_back(rescaling_->memory());
  if (trials_) regions.push_back(trials_->memory());
  if (rescaling_ || trials_) regions.push_back(force_field_.lattice().region());
  return regions;
}

}  // namespace polmd
