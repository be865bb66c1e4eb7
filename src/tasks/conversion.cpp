#include "tasks/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/atom_line.hpp"
#include "io/dcd_file.hpp"
#include "io/files.hpp"
#include "io/pdb_writer.hpp"
#include "io/xyz_writer.hpp"
#include "model/graph.hpp"

namespace polmd {
namespace {

/// What the text of a frame tells besides its numbers.
struct Spelling {
  std::vector<std::string> names;
  int decimals = 0;  ///< the most that any coordinate has

  Spelling(const FrameReader& reader, int atom_count) {
    std::vector<Token> lines = reader.atom_lines();
    lines.resize(atom_count);
    for (const Token& line : lines) {
      LineWords words(line);
      words.next();
      names.emplace_back(words.next_name().text);
      for (int axis = 0; axis < 3; ++axis) {
        const std::string_view number = words.next_real().text;
        const std::size_t point = std::min(number.find('.'), number.size() - 1);
        decimals = std::max(decimals, static_cast<int>(number.size() - point - 1));
      }
    }
  }
};

class FrameEncoder {
 public:
  virtual ~FrameEncoder() = default;

  /// `number` counts the frames that are written, from 1.
  virtual Pieces encode(const Frame& frame, std::int64_t number) = 0;
  /// Of the same length for any number of frames.
  virtual std::string header(std::int64_t /*frames*/) const { return {}; }
  virtual std::string footer() const { return {}; }
};

class TextEncoder final : public FrameEncoder {
 public:
  TextEncoder(const TrajectoryReader& reader, bool single) : reader_(reader), single_(single) {}

  Pieces encode(const Frame& frame, std::int64_t number) override {
    if (single_ && number > 1) {
      throw InputError("an .xyz file takes one frame, but more are chosen",
                       "pick one with --frame N or --frame last, or write an .arc file");
    }
    // Each frame of a text file has a title, names and decimals of its own.
    if (!formatter_ || !reader_.is_binary()) {
      const Spelling spelling(reader_.text(), frame.bonds.size());
      const std::vector<std::string_view> names(spelling.names.begin(), spelling.names.end());
      formatter_.emplace(frame.title, names, frame.types, frame.bonds, spelling.decimals);
    }
    return formatter_->format(frame.positions, frame.box);
  }

 private:
  const TrajectoryReader& reader_;
  bool single_;
  std::optional<FrameFormatter> formatter_;
};

class DcdEncoder final : public FrameEncoder {
 public:
  DcdEncoder(const Frame& first, const FrameTimes& times)
      : layout_{first.title, first.bonds.size(), first.box.has_value(), times.time_step,
                times.steps_per_frame},
        first_step_(times.first_step) {}

  Pieces encode(const Frame& frame, std::int64_t /*number*/) override {
    if (frame.box.has_value() != layout_.periodic) {
      throw InputError("only the later frames have a box, which a DCD file cannot express",
                       "start at the first frame that has one, with --first");
    }
    return dcd_records(frame.positions, frame.box);
  }

  std::string header(std::int64_t frames) const override {
    return dcd_header(layout_, first_step_, frames);
  }

 private:
  DcdLayout layout_;
  std::int64_t first_step_;
};

class PdbEncoder final : public FrameEncoder {
 public:
  PdbEncoder(const Frame& first, const Spelling& spelling)
      : title_(first.title),
        formatter_(spelling.names, first.bonds, connected_components(first.bonds).index) {}

  Pieces encode(const Frame& frame, std::int64_t number) override {
    return {formatter_.model(number, frame.positions, frame.box)};
  }
  std::string header(std::int64_t /*frames*/) const override {
    return PdbFormatter::header(title_);
  }
  std::string footer() const override { return formatter_.footer(); }

 private:
  std::string title_;
  PdbFormatter formatter_;
};

std::unique_ptr<FrameEncoder> make_encoder(FrameFormat format, const Frame& first,
                                           const TrajectoryReader& reader,
                                           const FrameTimes& times) {
  if (format == FrameFormat::dcd) return std::make_unique<DcdEncoder>(first, times);
  if (format == FrameFormat::pdb)
    return std::make_unique<PdbEncoder>(first, Spelling(reader.text(), first.bonds.size()));
  return std::make_unique<TextEncoder>(reader, format == FrameFormat::xyz);
}

/// Reads on to the next chosen frame. It never reads past the last, which may be followed by a torn
/// one.
const Frame* next_chosen(TrajectoryReader& reader, const FrameChoice& choice,
                         const std::function<void(std::int64_t)>& observe) {
  const std::int64_t read = reader.number();
  if (read > 0 && choice.last - read < choice.every) return nullptr;
  const std::int64_t wanted = read == 0 ? choice.first : read + choice.every;
  const Frame* latest = nullptr;
  while (choice.only_final || reader.number() < wanted) {
    const Frame* frame = reader.next();
    if (frame == nullptr) return choice.only_final ? latest : nullptr;
    latest = frame;
    observe(reader.number());
  }
  return latest;
}

}  // namespace

std::optional<FrameFormat> format_of(const std::filesystem::path& path) {
  constexpr std::array extensions{".xyz", ".arc", ".dcd", ".pdb"};
  const std::string extension = lower_case(path.extension().string());
  const auto* const found = std::ranges::find(extensions, extension.substr(0, extension.find('_')));
  if (found == extensions.end()) return std::nullopt;
  return static_cast<FrameFormat>(found - extensions.begin());
}

std::int64_t convert_frames(TrajectoryReader& reader, const FrameChoice& choice,
                            const std::filesystem::path& output, FrameFormat format,
                            const std::function<void(std::int64_t)>& observe) {
  const Frame* frame = next_chosen(reader, choice, observe);
  if (frame == nullptr) {
    throw InputError(
        fmt::format("there is no frame {}: the file holds {}", choice.first, reader.number()));
  }
  FrameTimes times = reader.times();
  times.steps_per_frame = std::max<std::int64_t>(times.steps_per_frame, 1);  // readers divide by it
  times.first_step += (reader.number() - 1) * times.steps_per_frame;
  times.steps_per_frame *= choice.every;
  const auto encoder = make_encoder(format, *frame, reader, times);

  std::int64_t frames = 0;
  replace_file(output, [&](const OpenFile& file) {
    file.write(encoder->header(1));
    for (; frame != nullptr; frame = next_chosen(reader, choice, observe)) {
      for (const std::string& piece : encoder->encode(*frame, ++frames)) file.write(piece);
    }
    file.write(encoder->footer());
    file.rewind();
    file.store({encoder->header(frames)});
  });
  return frames;
}

}  // namespace polmd
