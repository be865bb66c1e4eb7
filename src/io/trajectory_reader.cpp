#include "io/trajectory_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/files.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

fs::path structure_of(const fs::path& dcd, const fs::path& named) {
  const fs::path path = named.empty() ? sibling(dcd, ".xyz") : complete_name(named, ".xyz");
  if (named.empty() && !is_file(path)) {
    throw InputError(fmt::format("{} holds no atom types or bonds, and there is no {}",
                                 dcd.string(), path.string()),
                     "name an .xyz file of the same atoms after the DCD file");
  }
  return path;
}

}  // namespace

TrajectoryReader::TrajectoryReader(const fs::path& path, const fs::path& structure)
    : dcd_(is_dcd(path) ? std::optional(DcdReader(path)) : std::nullopt),
      text_(dcd_ ? structure_of(path, structure) : path),
      length_(length_of(path)) {}

TrajectoryReader::TrajectoryReader(Source text) : text_(std::move(text)) {}

const Frame* TrajectoryReader::next() {
  if (!(dcd_ ? next_binary(*dcd_) : next_text())) return nullptr;
  ++number_;
  return &frame_;
}

bool TrajectoryReader::next_text() {
  std::optional<Frame> frame = text_.next();
  if (!frame) return false;
  const int count = static_cast<int>(frame_.types.size());
  if (number_ > 0 && std::ssize(frame->types) != count) {
    throw InputError(
        text_.count_line(),
        fmt::format("this frame has {} atoms, but the first has {}", frame->types.size(), count));
  }
  for (int atom = 0; atom < count; ++atom) {
    if (frame->types[atom] != frame_.types[atom] ||
        !std::ranges::equal(frame->bonds[atom], frame_.bonds[atom])) {
      throw error(atom, "the type or the bonds of this atom differ from those in the first frame");
    }
  }
  if (!frame->box) frame->box = frame_.box;
  frame_ = std::move(*frame);
  return true;
}

bool TrajectoryReader::next_binary(DcdReader& reader) {
  if (number_ > 0) return reader.next(frame_.positions, frame_.box);
  next_text();
  if (std::ssize(frame_.types) != reader.atom_count()) {
    throw InputError(text_.count_line(),
                     fmt::format("this structure has {} atoms, but {} has {}", frame_.types.size(),
                                 reader.place(), reader.atom_count()));
  }
  if (!reader.next(frame_.positions, frame_.box)) throw reader.error("the file holds no frame");
  return true;
}

double TrajectoryReader::rough_frame_count() const {
  return std::max(1.0, dcd_ ? dcd_->rough_frame_count()
                            : static_cast<double>(length_) /
                                  static_cast<double>(text_.count_line().source->text.size()));
}

std::string TrajectoryReader::place() const {
  return dcd_ ? dcd_->place() : fmt::format("{}: frame {}", text_.count_line().place(), number_);
}

InputError TrajectoryReader::error(int atom, std::string_view problem) const {
  return dcd_ ? dcd_->error(problem) : InputError(text_.atom_line(atom), problem);
}

}  // namespace polmd
