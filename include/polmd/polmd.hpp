// The public interface of polmd: load a system, evaluate it, run it.
//
// Units are Å, ps, kcal/mol and K, and atoms are in file order. Failures are thrown as exceptions
// whose `what()` names the cause. Nothing here prints or writes a file.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace polmd {

using Vector = std::array<double, 3>;

struct ModelOptions {
  std::string device = "auto";  ///< or "cpu", "gpu", "gpu:N"
  bool mixed_precision = false;
};

struct Energetics {
  double energy = 0;
  std::map<std::string, double> terms;  ///< by the labels of `engine analyze`
  std::vector<Vector> gradient;
  std::array<Vector, 3> virial{};  ///< ∂E/∂strain
};

/// Atoms with their force field, on a device.
class Model {
 public:
  /// Reads Tinker's files. Without a key file, the one beside the coordinates is taken.
  explicit Model(const std::filesystem::path& coordinates, const std::filesystem::path& key = {},
                 const ModelOptions& options = {});
  Model(Model&&) noexcept;
  Model& operator=(Model&&) noexcept;
  ~Model();

  /// About lines of the input that were not understood.
  const std::vector<std::string>& warnings() const;

  std::vector<Vector> positions() const;
  /// In a periodic cell, any image of an atom will do.
  void set_positions(const std::vector<Vector>& positions);

  Energetics evaluate();

  /// Moves the atoms downhill, and says whether the RMS gradient reached the goal.
  bool minimize(double rms_gradient = 0.01);

 private:
  friend class Trajectory;
  struct State;

  std::unique_ptr<State> state_;
};

/// What is left empty comes from the key file, as in `engine dynamic`.
struct TrajectoryOptions {
  std::optional<double> time_step = {};    ///< fs
  std::optional<double> temperature = {};  ///< of the thermostat and the first velocities
  bool constant_energy = false;            ///< no thermostat or barostat, whatever else is set
};

struct TrajectoryPoint {
  double time = 0;
  double potential_energy = 0;
  double kinetic_energy = 0;
  std::vector<Vector> positions;
  std::vector<Vector> velocities;
  std::vector<Vector> cell;  ///< a, b and c of the primitive cell; zero without one
};

/// Dynamics from a model's present positions. The model does not change, and may be destroyed.
class Trajectory {
 public:
  explicit Trajectory(const Model& model, const TrajectoryOptions& options = {});
  Trajectory(Trajectory&&) noexcept;
  Trajectory& operator=(Trajectory&&) noexcept;
  ~Trajectory();

  /// Takes one step or more.
  TrajectoryPoint advance(std::int64_t steps);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace polmd
