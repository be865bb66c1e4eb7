// The public interface, over the same tasks as the subcommands.
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "dynamics/simulation.hpp"
#include "forces/evaluator.hpp"
#include "model/molecules.hpp"
#include "polmd/polmd.hpp"
#include "tasks/device_choice.hpp"
#include "tasks/dynamic_plan.hpp"
#include "tasks/minimize.hpp"

namespace polmd {
namespace {

void require(bool condition, const char* rule) {
  if (!condition) throw std::invalid_argument(rule);
}

bool is_positive(double value) {
  return value > 0 && std::isfinite(value);
}

Vector to_public(const Vec3d& vector) {
  return {vector.x, vector.y, vector.z};
}

std::vector<Vector> to_public(const std::vector<Vec3d>& vectors) {
  std::vector<Vector> result(vectors.size());
  std::ranges::transform(vectors, result.begin(), [](const Vec3d& v) { return to_public(v); });
  return result;
}

std::unique_ptr<Device> open_device(const std::string& name, const Input& input) {
  constexpr double usual_evaluations = 1000;
  const std::optional<DeviceRequest> request = parse_device(name);
  require(request.has_value(), "the device must be auto, cpu, gpu or gpu:N");
  return choose_device(*request, input, usual_evaluations).device;
}

}  // namespace

struct Model::State {
  Input input;  ///< with the present positions
  Precision precision;
  std::shared_ptr<Device> device;
  std::optional<Evaluator> evaluator;  ///< made when it is first needed

  State(const InputFiles& files, const ModelOptions& options)
      : input(load(files)),
        precision(options.mixed_precision ? Precision::mixed : Precision::full),
        device(open_device(options.device, input)) {}
};

Model::Model(const std::filesystem::path& coordinates, const std::filesystem::path& key,
             const ModelOptions& options)
    : state_(std::make_unique<State>(InputFiles{coordinates, key}, options)) {}

Model::Model(Model&&) noexcept = default;
Model& Model::operator=(Model&&) noexcept = default;
Model::~Model() = default;

const std::vector<std::string>& Model::warnings() const {
  return state_->input.messages.warnings;
}

std::vector<Vector> Model::positions() const {
  return to_public(state_->input.configuration.positions);
}

void Model::set_positions(const std::vector<Vector>& positions) {
  Input& input = state_->input;
  require(std::ssize(positions) == input.system.atom_count(), "each atom needs one position");
  std::vector<Vec3d> moved;
  moved.reserve(positions.size());
  for (const auto& [x, y, z] : positions) {
    require(std::isfinite(x + y + z), "positions must be finite");
    moved.push_back({x, y, z});
  }
  const Cell& cell = input.configuration.cell;
  const bool whole = !cell.periodic() || make_molecules_whole(moved, input.topology, cell);
  require(whole || input.system.bonds_wrap, "bonds may not close a new loop through the cell wall");
  input.configuration.positions = std::move(moved);
}

Energetics Model::evaluate() {
  auto& [input, precision, device, evaluator] = *state_;
  const Configuration& configuration = input.configuration;
  if (!evaluator) evaluator.emplace(*device, input.system, configuration, precision);
  const Evaluation evaluation =
      evaluator->evaluate(configuration.positions, configuration.cell.lattice(), Detail::breakdown);

  const auto [x, y, z] = evaluation.virial.rows();
  Energetics result{.energy = evaluation.energy,
                    .terms = {},
                    .gradient = to_public(evaluation.gradient),
                    .virial = {to_public(x), to_public(y), to_public(z)}};
  for (const TermEnergy& term : evaluation.terms)
    result.terms.emplace(label(term.term), term.energy);
  return result;
}

bool Model::minimize(double rms_gradient) {
  require(is_positive(rms_gradient), "the RMS gradient must be positive");
  Input& input = state_->input;
  input.keywords.check(Use::minimization);
  const MinimizeSettings settings{.rms_gradient = rms_gradient,
                                  .iteration_limit = input.keywords.integer("maxiter"),
                                  .precision = state_->precision};
  return polmd::minimize(*state_->device, input.system, input.configuration, settings,
                         [](const Iteration&) {})
             .ending == Termination::converged;
}

struct Trajectory::State {
  std::shared_ptr<Device> device;
  double time_step;
  Simulation simulation;

  State(const Model::State& model, const Scheme& scheme)
      : device(model.device),
        time_step(scheme.time_step),
        simulation(*device, model.input.system, model.input.configuration, {}, scheme,
                   model.precision) {}
};

Trajectory::Trajectory(const Model& model, const TrajectoryOptions& options) {
  require(is_positive(options.time_step.value_or(1)), "the time step must be positive");
  require(is_positive(options.temperature.value_or(1)), "the temperature must be positive");
  const Input& input = model.state_->input;
  input.keywords.check(Use::dynamics);
  RunRequest request{.time_step = options.time_step, .temperature = options.temperature};
  if (options.constant_energy) request.ensemble = Ensemble::nve;
  state_ = std::make_unique<State>(*model.state_, plan_run(input, request).scheme);
}

Trajectory::Trajectory(Trajectory&&) noexcept = default;
Trajectory& Trajectory::operator=(Trajectory&&) noexcept = default;
Trajectory::~Trajectory() = default;

TrajectoryPoint Trajectory::advance(std::int64_t steps) {
  require(steps > 0, "the number of steps must be positive");
  Simulation& simulation = state_->simulation;
  const std::int64_t last = simulation.steps_done() + steps;
  const Sample sample =
      simulation.advance(steps, [last](std::int64_t step) { return step == last; }).back();
  const Snapshot snapshot = simulation.snapshot();
  const auto [a, b, c] = simulation.cell().lattice().vectors;
  return {.time = static_cast<double>(last) * state_->time_step,
          .potential_energy = sample.potential_energy,
          .kinetic_energy = sample.kinetic_energy,
          .positions = to_public(snapshot.positions),
          .velocities = to_public(snapshot.velocities),
          .cell = to_public(std::vector{a, b, c})};
}

}  // namespace polmd
