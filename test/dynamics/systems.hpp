// Small systems for the tests of dynamics.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "dynamics/simulation.hpp"
#include "model/input.hpp"
#include "support/files.hpp"
#include "tasks/dynamic_averages.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd::test {

inline bool every_step(std::int64_t /*step*/) {
  return true;
}
inline bool no_step(std::int64_t /*step*/) {
  return false;
}

/// A key file for the coordinates of an example, with no settings of dynamics but the lines given.
inline std::string key_for(const std::string& example, const std::string& lines) {
  if (example == "argon") return "parameters amoeba-argon\nvdwterm only\n" + lines;
  const std::string periodic = example == "water-box" ? "ewald\npolar-predict aspc\n" : "";
  return "parameters amoeba-water-2003\n" + periodic + lines;
}

inline std::string coordinates_of(const std::string& example) {
  return contents(project_file("examples/" + example + "/system.xyz"));
}

inline Input example_with(const std::string& example, const std::string& key_lines) {
  return load_text(coordinates_of(example), key_for(example, key_lines), "", Use::dynamics);
}

/// Argon on a cubic grid around the origin, with its van der Waals term alone.
inline Input argon_grid(int per_side, double spacing, const std::string& key_lines) {
  const int count = per_side * per_side * per_side;
  std::string xyz = std::to_string(count) + "\n";
  for (int atom = 0; atom < count; ++atom) {
    xyz += std::to_string(atom + 1) + " Ar";
    for (const int place : {atom, atom / per_side, atom / (per_side * per_side)}) {
      xyz += " " + std::to_string(spacing * (place % per_side - 0.5 * (per_side - 1)));
    }
    xyz += " 118\n";
  }
  return load_text(xyz, key_for("argon", key_lines), "", Use::dynamics);
}

inline Simulation simulate(Device& device, const Input& input, const Scheme& scheme,
                           const std::vector<Vec3d>& velocities = {},
                           Precision precision = Precision::full) {
  return {device, input.system, input.configuration, velocities, scheme, precision};
}

/// What the key file asks for, with a fixed seed.
inline Scheme scheme_of(const Input& input) {
  Scheme scheme = plan_run(input, {}).scheme;
  scheme.seed = 11;
  return scheme;
}

inline Simulation simulate(Device& device, const Input& input) {
  return simulate(device, input, scheme_of(input));
}

inline Statistic total_energy(const std::vector<Sample>& samples) {
  Statistic energy;
  for (const Sample& sample : samples) energy.add(sample.potential_energy + sample.kinetic_energy);
  return energy;
}

inline double largest_difference(const std::vector<Vec3d>& one, const std::vector<Vec3d>& other) {
  double largest = 0;
  for (std::size_t atom = 0; atom < one.size(); ++atom)
    largest = std::max(largest, norm(one[atom] - other.at(atom)));
  return largest;
}

}  // namespace polmd::test
