#include "tasks/dynamic_files.hpp"

#include <chrono>
#include <utility>

#include "io/checksum.hpp"
#include "io/dyn_file.hpp"
#include "model/molecules.hpp"
#include "tasks/dynamic_start.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

std::uint64_t checksum_of(const Pieces& text) {
  Checksum sum;
  for (const std::string& piece : text) sum.add(piece);
  return sum.value();
}

}  // namespace

RunFiles::RunFiles(const Input& input, const RunPlan& plan, std::int64_t decided)
    : input_(input),
      plan_(plan),
      journal_(checkpoint_path(input).concat(".lock"), decided),
      frames_(input, plan),
      formatter_(input.frame_formatter()),
      restart_path_(input.current_file(".dyn")),
      checkpoint_path_(checkpoint_path(input)),
      structure_path_(sibling(input.files.coordinates, ".final.xyz")) {
  for (const auto& path : {restart_path_, checkpoint_path_, structure_path_})
    require_writable(path);
}

RunFiles::~RunFiles() {
  try {
    wait();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // Only a run that has failed leaves a save behind, and it reports its own cause.
  }
}

void RunFiles::prepare(ExactState exact, std::uint64_t restart_checksum) {
  checkpoint_.exact = std::move(exact);
  checkpoint_.restart_checksum = restart_checksum;
}

bool RunFiles::saves_restart(const Save& save) const {
  return save.is_last || !input_.keywords.has("nodyn");
}

/// Only plain frames wait, and so few that they take little memory.
bool RunFiles::may_wait(const Save& save) const {
  constexpr std::size_t most_frames = 100;
  constexpr std::size_t most_atoms = 250'000;
  const std::size_t frames = waiting_.size() + 1;
  return !save.is_last && save.additions.empty() && !save.joint.decide && !cycle() && !new_first_ &&
         frames <= most_frames && frames * input_.system.atom_count() <= most_atoms;
}

void RunFiles::save(const Simulation& simulation, Save save) {
  may_wait(save) ? check() : wait();
  if (const std::optional<Configuration> first = std::exchange(new_first_, std::nullopt)) {
    checkpoint_.exact.first_box = first->cell.box();
    checkpoint_.exact.first_positions = first->positions;
  }
  const bool busy = writing_.valid();
  if (saves_restart(save))
    simulation.export_memory(busy ? waiting_memory_ : checkpoint_.exact.memory);
  if (save.frame) frames_.begin_frame();
  waiting_.push_back({simulation.snapshot(), simulation.cell(), std::move(save)});
  if (!busy) begin_writing(std::exchange(waiting_, {}));
}

void RunFiles::begin_writing(std::vector<Moment> moments) {
  writing_ = std::async(std::launch::async, &RunFiles::write, this, std::move(moments));
}

void RunFiles::check() {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish_writing();
  }
}

void RunFiles::wait() {
  while (writing_.valid()) finish_writing();
}

/// Goes on to what waits. If the save has failed, that is dropped: it would leave a gap.
void RunFiles::finish_writing() {
  std::vector<Moment> next = std::exchange(waiting_, {});
  writing_.get();
  if (next.empty()) return;
  if (saves_restart(next.back().save)) checkpoint_.exact.memory.swap(waiting_memory_);
  begin_writing(std::move(next));
}

bool take_stop_file(const fs::path& coordinates) {
  const bool for_all = fs::exists(coordinates.parent_path() / "tinker.end");
  const fs::path own = sibling(coordinates, ".end");
  return (own.filename() != "tinker.end" && fs::remove(own)) || for_all;
}

void RunFiles::write(std::vector<Moment> moments) {
  const Snapshot& snapshot = moments.back().snapshot;
  Save& save = moments.back().save;
  const std::optional<Box> box = moments.back().cell.box();
  const bool with_restart = saves_restart(save);
  checkpoint_.progress = save.progress;
  checkpoint_.box = box;
  checkpoint_.positions = snapshot.positions;
  checkpoint_.velocities = snapshot.velocities;
  if (!input_.keywords.has("unwrap-coords")) {
    for (Moment& each : moments)
      wrap_molecules(each.snapshot.positions, input_.topology, each.cell);
  }
  auto additions = std::async(std::launch::async, [&] { return frame_additions(moments); });

  // The restart file comes first and so decides the save: drivers resume from it by counting
  // frames.
  std::vector<Replacement> replacements;
  Pieces restart;
  if (with_restart) {
    restart = format_restart(restart_of(snapshot, box));
    replacements.push_back({restart_path_, [&](const OpenFile& file) { file.store(restart); }});
  }
  replacements.push_back({checkpoint_path_, [&](const OpenFile& file) {
                            if (with_restart) checkpoint_.restart_checksum = checksum_of(restart);
                            write_checkpoint(file, checkpoint_, with_restart);
                          }});
  if (save.is_last) {
    replacements.push_back({structure_path_, [&](const OpenFile& file) {
                              file.store(formatter_.format(snapshot.positions, box));
                            }});
  }
  for (Addition& addition : additions.get()) save.additions.push_back(std::move(addition));
  journal_.change(save.additions, replacements, save.joint);
}

std::vector<Addition> RunFiles::frame_additions(std::vector<Moment>& moments) const {
  const bool with_forces = frames_.file_of(&SavedFrame::forces).has_value();
  const auto masses = with_forces ? masses_of(input_.system, plan_.scheme) : std::vector<double>{};
  std::vector<SavedFrame> frames;
  for (auto& [snapshot, cell, save] : moments) {
    if (!save.frame) continue;
    SavedFrame& frame = frames.emplace_back(std::move(*save.frame));
    frame.positions = snapshot.positions;
    if (frames_.file_of(&SavedFrame::velocities)) frame.velocities = snapshot.velocities;
    for (std::size_t atom = 0; atom < masses.size(); ++atom) {
      const Accelerations& by = snapshot.accelerations[atom];
      frame.forces.push_back(masses[atom] / units::kcal * (by.slow + by.fast));
    }
  }
  return frames.empty() ? std::vector<Addition>{} : frames_.additions(frames);
}

/// The two sets of accelerations mean what they do when Tinker runs the same integrator.
Restart RunFiles::restart_of(const Snapshot& snapshot, const std::optional<Box>& box) const {
  Restart restart{input_.title, box, snapshot.positions, snapshot.velocities, {}, {}};
  restart.accelerations.reserve(snapshot.accelerations.size());
  restart.alternate_accelerations.reserve(snapshot.accelerations.size());
  const double change_per_lag = plan_.scheme.beeman_mixing.value_or(0) / plan_.scheme.time_step;
  for (const auto& [slow, middle, fast, lag] : snapshot.accelerations) {
    restart.accelerations.push_back(plan_.respa ? slow : slow + fast);
    restart.alternate_accelerations.push_back(plan_.respa ? fast
                                                          : slow + fast - change_per_lag * lag);
  }
  return restart;
}

}  // namespace polmd
