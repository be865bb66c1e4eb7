#include "dynamics/simulation.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <string>
#include <utility>

#include "physics/thermostat.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

/// Those given, or else from Maxwell's distribution. An atom without mass has none.
std::vector<Vec3d> first_velocities(const System& system, const Scheme& scheme,
                                    const std::vector<Vec3d>& given) {
  const std::vector<double> masses = masses_of(system, scheme);
  std::vector<Vec3d> velocities(masses.size());
  const RandomStream stream{.seed = scheme.seed, .purpose = Purpose::first_velocities};
  const double thermal_energy = units::gas_constant * scheme.first_temperature;
  for (int atom = 0; atom < system.atom_count(); ++atom) {
    if (masses[atom] == 0) continue;
    velocities[atom] = given.empty()
                           ? thermal_velocity(thermal_energy, 1 / masses[atom], stream[atom].normal)
                           : given.at(atom);
  }
  return velocities;
}

ForceSettings force_settings(const Scheme& scheme, Precision precision) {
  constexpr double longest_followed_step = 0.005;  // ps
  return {
      precision,
      scheme.time_step > longest_followed_step ? Succession::long_steps : Succession::time_steps,
      scheme.middle ? std::optional(scheme.middle->ranges) : std::nullopt};
}

}  // namespace

Simulation::Simulation(Device& device, const System& system, const Configuration& configuration,
                       const std::vector<Vec3d>& velocities, const Scheme& scheme,
                       Precision precision)
    : device_(device),
      first_cell_(configuration.cell),
      force_field_(device, system, configuration, force_settings(scheme, precision)),
      integrator_(device, force_field_, system, scheme,
                  first_velocities(system, scheme, velocities)),
      backup_(device, integrator_.memory()),
      removal_interval_(scheme.removal_interval),
      drew_velocities_(velocities.empty()) {}

void Simulation::count_from(std::int64_t steps) {
  earlier_steps_ = steps_done_ = steps;
  integrator_.set_steps_done(steps);
}

std::size_t Simulation::memory_size() const {
  std::size_t size = 0;
  for (const Region& region : integrator_.memory()) size += region.bytes;
  return size;
}

void Simulation::export_memory(std::string& bytes) const {
  bytes.resize(memory_size());
  for (char* next = bytes.data(); const Region& region : integrator_.memory()) {
    device_.copy(next, region.data, region.bytes);
    next += region.bytes;
  }
}

void Simulation::import_memory(std::string_view bytes, std::int64_t steps_of_run) {
  if (bytes.size() != memory_size()) throw std::logic_error("the memory of another simulation");
  for (const Region& region : integrator_.memory()) {
    device_.copy(region.data, bytes.data(), region.bytes);
    bytes.remove_prefix(region.bytes);
  }
  force_field_.memory_restored();
  steps_done_ = integrator_.steps_done();
  earlier_steps_ = steps_done_ - steps_of_run;
  started_ = true;
}

void Simulation::start() {
  if (started_) return;
  complete(drew_velocities_ ? std::vector{Work::removal, Work::start} : std::vector{Work::start});
  started_ = true;
}

std::vector<Sample> Simulation::advance(std::int64_t steps, const StepFilter& sampled) {
  start();
  std::vector<Sample> samples;
  for (const std::int64_t last = steps_done_ + steps; steps_done_ < last;) {
    const std::int64_t before = steps_done_;
    const std::int64_t end = std::min(last, before + longest_batch);
    std::vector<Work> batch;
    for (std::int64_t done = before; done < end; ++done) {
      if (removal_interval_ > 0 && done % removal_interval_ == 0) batch.push_back(Work::removal);
      if (integrator_.trial_follows(done)) batch.push_back(Work::trial);
      const bool measured = sampled(done + 1) || integrator_.trial_follows(done + 1);
      batch.push_back(measured ? Work::sampled_step : Work::plain_step);
    }
    complete(batch);
    steps_done_ = end;
    std::ranges::copy(samples_after(before, sampled), std::back_inserter(samples));
  }
  return samples;
}

std::vector<Sample> Simulation::samples_after(std::int64_t step, const StepFilter& sampled) const {
  const std::vector<Sample> log = integrator_.samples();
  std::vector<Sample> samples;
  while (++step <= steps_done_) {
    if (sampled(step)) samples.push_back(log[step % SampleLog::capacity]);
  }
  return samples;
}

void Simulation::jump(const PhasePoint& phase) {
  integrator_.set_phase(phase);
  complete({Work::start});
}

PhasePoint Simulation::phase() const {
  Snapshot now = snapshot();
  for (std::size_t atom = 0; atom < now.velocities.size(); ++atom) {
    now.velocities[atom] += now.accelerations[atom].lag;
  }
  return {std::move(now.positions), std::move(now.velocities), force_field_.lattice().download()};
}

double Simulation::potential_energy() {
  complete({Work::energy});
  return force_field_.download_totals().energy;
}

Program Simulation::program(Work work) {
  if (work == Work::energy) return force_field_.aside(force_field_.evaluate_all(Detail::totals));
  if (work == Work::start) return integrator_.start();
  if (work == Work::removal) return integrator_.remove_overall_motion();
  if (work == Work::trial) return integrator_.volume_trial();
  return integrator_.step(work == Work::sampled_step ? Detail::totals : Detail::gradient);
}

void Simulation::queue(Work work) {
  std::unique_ptr<Executable>& executable = executables_[work];
  if (!executable) executable = device_.compile(program(work));
  executable->run();
}

void Simulation::complete(const std::vector<Work>& batch) {
  backup_.save();
  try {
    while (true) {
      for (const Work work : batch) queue(work);
      if (!force_field_.recover()) return;
      executables_.clear();
      backup_.restore();
      force_field_.memory_restored();
    }
  } catch (const NumericalFault& fault) {
    steps_done_ = integrator_.steps_done();
    const std::string when = started_
                                 ? "in step " + std::to_string(steps_done_ - earlier_steps_ + 1)
                                 : "before the first step";
    throw NumericalFault(fault.fault, "the run failed " + when + ": " + fault.what());
  }
}

}  // namespace polmd
