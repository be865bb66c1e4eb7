// Reads Tinker coordinates: an .xyz file, or the frames of an .arc file one at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/box.hpp"
#include "io/index_rows.hpp"
#include "io/line_reader.hpp"
#include "io/source.hpp"

namespace polmd {

/// Atoms count from 0 in file order, whatever their labels.
struct Frame {
  std::string title;
  std::optional<Box> box;
  std::vector<Vec3d> positions;  ///< Å
  std::vector<int> types;
  IndexRows bonds;          ///< ascending, and on both atoms even if the file lists only one
  bool renumbered = false;  ///< the labels were not 1, 2, 3, …
};

class FrameReader {
 public:
  explicit FrameReader(const std::filesystem::path& path);
  explicit FrameReader(Source source);

  /// Empty after the last frame. A file without any frame is an error.
  std::optional<Frame> next();

  const std::string& name() const { return source_->name; }

  /// Lines of the frame last read, for diagnostics; valid until the next call of `next`.
  Token count_line() const;
  Token atom_line(int atom) const;
  /// All of them, and perhaps the first line of the next frame.
  std::vector<Token> atom_lines() const;

 private:
  std::optional<Token> peek_line();
  void check_what_follows(const Frame& frame);
  Token content_line(int index) const;

  LineReader lines_;
  /// The lines of the current frame, and perhaps one more.
  std::unique_ptr<Source> source_ = std::make_unique<Source>(Source{lines_.name(), ""});
  std::optional<std::size_t> ahead_;  ///< where in `source_` a line starts that is not yet used
  bool has_box_ = false;
};

}  // namespace polmd
