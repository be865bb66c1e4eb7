#include "tasks/dynamic_frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>

#include "forces/mapped.hpp"
#include "io/thermo_table.hpp"
#include "tasks/archive_check.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

struct Kind {
  FrameFiles::Quantity quantity;
  std::string_view keyword;
  bool keyword_asks;  ///< else it declines
  std::string_view text_extension, dcd_extension;
  std::string_view cycle_suffix;  ///< after the frame's number
};

constexpr std::array kinds{
    Kind{&SavedFrame::positions, "nocoord", false, ".arc", ".dcd", ""},
    Kind{&SavedFrame::velocities, "save-velocity", true, ".vel", ".dcdv", "v"},
    Kind{&SavedFrame::forces, "save-force", true, ".frc", ".dcdf", "f"},
    Kind{&SavedFrame::induced_dipoles, "save-uinduce", true, ".uind", ".dcdui", "ui"},
    Kind{&SavedFrame::direct_dipoles, "save-udirect", true, ".udir", ".dcdud", "ud"},
    Kind{&SavedFrame::static_dipoles, "save-ustatic", true, ".ustc", ".dcdus", "us"},
    Kind{&SavedFrame::charge_dipoles, "save-ucharge", true, ".uchg", ".dcduc", "uc"},
    Kind{&SavedFrame::direct_fields, "save-defield", true, ".def", ".dcdde", "de"},
    Kind{&SavedFrame::total_fields, "save-tefield", true, ".tef", ".dcdte", "te"},
};

std::vector<int> saved_atoms(const Input& input) {
  const int count = input.system.atom_count();
  if (input.keywords.has("save-only")) return input.keywords.listed_atoms("save-only", count);
  std::vector<int> atoms(count);
  std::iota(atoms.begin(), atoms.end(), 0);
  return atoms;
}

std::string table_row(const SavedFrame& frame) {
  const Observables<double>& state = frame.state;
  return fmt::format("{},{:.6f},{:.6f},{:.6f},{:.6f},{:.4f},{},{:.2f}\n", frame.step, frame.time,
                     state.total_energy, state.potential_energy, state.kinetic_energy,
                     state.temperature,
                     frame.box ? fmt::format("{:.4f},{:.8f}", state.pressure, state.density) : ",",
                     frame.solver_iterations);
}

}  // namespace

FrameFiles::FrameFiles(const Input& input, const RunPlan& plan)
    : atoms_(saved_atoms(input)),
      layout_{.title = input.title,
              .atom_count = static_cast<int>(atoms_.size()),
              .periodic = input.configuration.cell.box().has_value(),
              .time_step = plan.scheme.time_step,
              .steps_per_frame = plan.steps_per_frame},
      table_(sibling(input.files.coordinates, ".thermo.csv")) {
  const Record* format =
      input.keywords.latest({"archive", "noarchive", "dcd-archive", "save-cycle"});
  if (format != nullptr && format->name == "save-cycle") cycle_ = 0;
  if (format == nullptr || format->name != "dcd-archive")
    formatter_ = input.frame_formatter(atoms_);
  for (const Kind& kind : kinds) {
    if (input.keywords.has(kind.keyword) != kind.keyword_asks) continue;
    const fs::path path = input.current_file(formatter_ ? kind.text_extension : kind.dcd_extension);
    trajectories_.push_back({kind.quantity, path, kind.cycle_suffix});
    if (cycle_) continue;
    require_writable(path);
    if (formatter_) {
      check_archive(path, *formatter_, layout_.atom_count);
    } else {
      check_dcd(path, layout_);
    }
  }
  require_writable(table_);
}

/// A save that a kill has undone leaves empty files, whose number is free again.
void FrameFiles::begin_frame() {
  if (!cycle_) return;
  const auto is_taken = [](const Trajectory& file) { return length_of(file.path) > 0; };
  do {
    ++*cycle_;
    for (Trajectory& file : trajectories_) {
      file.path = sibling(file.path, fmt::format(".{:03}{}", *cycle_, file.cycle_suffix));
    }
  } while (std::ranges::any_of(trajectories_, is_taken));
}

std::optional<fs::path> FrameFiles::file_of(Quantity quantity) const {
  const auto found = std::ranges::find(trajectories_, quantity, &Trajectory::quantity);
  return found != trajectories_.end() ? std::optional(found->path) : std::nullopt;
}

std::vector<fs::path> FrameFiles::filled() const {
  std::vector<fs::path> paths =
      mapped(trajectories_, [](const Trajectory& file) { return file.path; });
  if (cycle_) paths.clear();
  paths.push_back(table_);
  std::erase_if(paths, [](const fs::path& path) { return length_of(path) == 0; });
  return paths;
}

std::vector<Addition> FrameFiles::additions(std::span<const SavedFrame> frames) const {
  std::vector<Addition> additions;
  additions.reserve(trajectories_.size() + 1);
  for (const auto& [quantity, path, suffix] : trajectories_) {
    Pieces bytes;
    for (const SavedFrame& frame : frames) {
      const std::vector<Vec3d>& all = frame.*quantity;
      const std::vector<Vec3d> vectors =
          mapped(atoms_, [&](int atom) { return all.empty() ? Vec3d{} : all[atom]; });
      std::ranges::move(
          formatter_ ? formatter_->format(vectors, frame.box) : dcd_records(vectors, frame.box),
          std::back_inserter(bytes));
    }
    additions.push_back(formatter_ ? added_lines(path, std::move(bytes))
                                   : dcd_frames(path, layout_, frames.front().step,
                                                std::ssize(frames), std::move(bytes)));
  }
  std::string rows = length_of(table_) == 0 ? thermo_header() : "";
  for (const SavedFrame& frame : frames) rows += table_row(frame);
  additions.push_back(added_lines(table_, {std::move(rows)}));
  return additions;
}

}  // namespace polmd
