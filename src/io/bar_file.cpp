#include "io/bar_file.hpp"

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

BarFrame parse_bar_frame(Token line) {
  to_int(take_word(line), "the number of a frame");
  BarFrame frame;
  for (double& energy : frame.energies) energy = to_real(take_word(line), "an energy");
  if (const Token word = take_word(line); !word.text.empty()) {
    frame.volume = to_real(word, "a volume");
  }
  return frame;
}

BarTrajectory take_bar_trajectory(Token& rest, char name) {
  Token header = take_filled_line(rest);
  const Token count_word = take_word(header);
  const int count = to_int(count_word, fmt::format("the number of frames of trajectory {}", name));
  if (count < 1) throw InputError(count_word, fmt::format("trajectory {} has no frames", name));
  const Token temperature = take_word(header);
  BarTrajectory trajectory{
      to_real(temperature, "a temperature"), std::string(trim(header).text), {}};
  if (trajectory.temperature <= 0) throw InputError(temperature, "expected a positive temperature");

  auto& frames = trajectory.frames;
  while (std::ssize(frames) < count) {
    const Token line = take_filled_line(rest);
    if (line.text.empty()) {
      throw InputError(count_word, fmt::format("the file ends after {} of these {} frames",
                                               frames.size(), count));
    }
    frames.push_back(parse_bar_frame(line));
    if (frames.back().volume.has_value() != frames.front().volume.has_value()) {
      throw InputError(line, "either all frames of a trajectory have a volume, or none");
    }
  }
  return trajectory;
}

}  // namespace

Pieces format_bar(const BarFile& file) {
  Pieces pieces;
  for (const BarTrajectory& trajectory : file) {
    std::string& text = pieces.emplace_back(fmt::format(
        "{:8} {:9.2f}  {}\n", trajectory.frames.size(), trajectory.temperature, trajectory.title));
    for (int number = 1; const auto& [energies, volume] : trajectory.frames) {
      text += fmt::format("{:8}   {:17.4f} {:17.4f}", number++, energies[0], energies[1]);
      text += volume ? fmt::format(" {:17.4f}\n", *volume) : "\n";
    }
  }
  return pieces;
}

BarFile parse_bar(const Source& source) {
  Token rest{&source, source.text};
  BarFile file{take_bar_trajectory(rest, 'A'), take_bar_trajectory(rest, 'B')};
  if (const Token line = take_filled_line(rest); !line.text.empty()) {
    throw InputError(line, "this line follows the last frame of trajectory B");
  }
  return file;
}

std::vector<double> parse_logged_energies(const Source& log) {
  std::vector<double> energies;
  for (Token rest{&log, log.text}; !rest.text.empty();) {
    Token line = take_line(rest);
    if (take_word(line).text == "Current" && take_word(line).text == "Potential") {
      energies.push_back(to_real(take_word(line), "an energy"));
    }
  }
  return energies;
}

}  // namespace polmd
