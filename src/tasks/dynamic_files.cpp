#include "tasks/dynamic_files.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <memory>
#include <system_error>
#include <utility>

#include "io/files.hpp"
#include "model/molecules.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

void require_writable(const fs::path& file) {
  const auto refuse = [&](int cause) {
    throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
  };
  if (access(fs::absolute(file).parent_path().c_str(), W_OK) != 0) refuse(errno);
  if (fs::is_directory(file)) refuse(EISDIR);
  if (fs::exists(file) && access(file.c_str(), W_OK) != 0) refuse(errno);
}

}  // namespace

RunFiles::RunFiles(const Input& input, const RunPlan& plan)
    : input_(input),
      plan_(plan),
      formatter_(input.frame_formatter()),
      restart_(input.current_file(".dyn")) {
  if (!input.keywords.has("nocoord")) {
    trajectory_ = input.current_file(".arc");
    require_writable(*trajectory_);
  }
  require_writable(restart_);
}

void RunFiles::save(Snapshot snapshot, const Cell& cell, bool with_frame, bool with_restart) {
  wait();
  writing_ = std::async(std::launch::async, &RunFiles::write, this, std::move(snapshot), cell,
                        with_frame && trajectory_, with_restart);
}

void RunFiles::check() {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    wait();
  }
}

void RunFiles::wait() {
  if (writing_.valid()) writing_.get();
}

bool RunFiles::stop_requested() const {
  const fs::path& coordinates = input_.files.coordinates;
  return fs::exists(coordinates.parent_path() / "tinker.end") ||
         fs::remove(sibling(coordinates, ".end"));
}

void RunFiles::write(Snapshot snapshot, const Cell& cell, bool with_frame,
                     bool with_restart) const {
  if (cell.periodic() && !input_.keywords.has("unwrap-coords")) {
    wrap_molecules(snapshot.positions, input_.topology, cell);
  }
  const auto drafted = [&] {
    return std::make_unique<Draft>(restart_, format_restart(restart_of(snapshot, cell)));
  };
  auto restart = std::async(with_restart ? std::launch::async : std::launch::deferred, drafted);
  std::uintmax_t old_size = 0;
  if (with_frame) {
    if (fs::exists(*trajectory_)) old_size = fs::file_size(*trajectory_);
    append_to_file(*trajectory_, formatter_.format(snapshot.positions, cell.box()));
  }
  try {
    if (with_restart) restart.get()->commit();
  } catch (const std::system_error&) {
    // Drivers resume from the restart file by the number of frames, so the two must agree.
    if (with_frame) fs::resize_file(*trajectory_, old_size);
    throw;
  }
}

/// The two sets of accelerations mean what they do when Tinker runs the same integrator.
Restart RunFiles::restart_of(const Snapshot& snapshot, const Cell& cell) const {
  Restart restart{input_.title, cell.box(), snapshot.positions, snapshot.velocities, {}, {}};
  restart.accelerations.reserve(snapshot.accelerations.size());
  restart.alternate_accelerations.reserve(snapshot.accelerations.size());
  const double change_per_lag = plan_.scheme.beeman_mixing.value_or(0) / plan_.scheme.time_step;
  for (const auto& [slow, fast, lag] : snapshot.accelerations) {
    restart.accelerations.push_back(plan_.respa ? slow : slow + fast);
    restart.alternate_accelerations.push_back(plan_.respa ? fast
                                                          : slow + fast - change_per_lag * lag);
  }
  return restart;
}

}  // namespace polmd
