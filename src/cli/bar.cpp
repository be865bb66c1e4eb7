#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <utility>

#include "cli/bar_report.hpp"
#include "cli/progress_meter.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "io/files.hpp"
#include "io/numbers.hpp"
#include "tasks/bar_energies.hpp"

namespace polmd::cli {
namespace {

struct TrajectoryRequest {
  InputFiles files;
  double temperature = 298;
};

/// "FILE [XYZ] [T]", from the answer at `place`, which moves on.
TrajectoryRequest take_trajectory(const Arguments& arguments, std::size_t& place, char name) {
  const auto file = arguments.answer(place++, "");
  if (!file) throw UsageError(fmt::format("bar 1 needs the file of trajectory {}", name));
  TrajectoryRequest request{{.coordinates = complete_name(file->text, ".arc")}};
  const auto next = arguments.answer(place, "");
  if (is_dcd(request.files.coordinates) && next && !parse_real(next->text) &&
      is_file(complete_name(next->text, ".xyz")) && !is_dcd(next->text)) {
    request.files.structure = arguments.answers[place++];
  }
  if (const auto given = arguments.answer(place++, fmt::format("the temperature of {}", name))) {
    request.temperature = given->positive_real();
  }
  // One structure may serve both trajectories, so the key goes by the trajectory's name first.
  const auto key = newest_version(sibling(request.files.coordinates, ".key"));
  if (is_file(key)) request.files.key = key;
  return request;
}

std::optional<Source> log_of(const Input& state) {
  const auto path = newest_version(sibling(state.files.coordinates, ".log"));
  if (is_file(path)) return read_source(path);
  warn(fmt::format("there is no {}, so its energies are evaluated", path.string()));
  return std::nullopt;
}

void write_bar_file(const Arguments& arguments) {
  std::size_t place = 1;
  const std::array requests{take_trajectory(arguments, place, 'A'),
                            take_trajectory(arguments, place, 'B')};
  const auto logs_answer = arguments.answer(place, "the answer on using the logs");
  const bool uses_logs = logs_answer && logs_answer->yes();

  const StatePair states = load_states(requests[0].files, requests[1].files);
  for (const Input& state : states) report_messages(state.messages);
  const std::filesystem::path path = states[0].new_file(".bar");
  require_writable(path);
  const double frames = states[0].rough_frame_count + states[1].rough_frame_count;
  const Hardware hardware = open_hardware(arguments, states[0], {.evaluations = 2 * frames});
  CrossEvaluator evaluator(*hardware.device, hardware.precision, states);

  ProgressMeter meter({.unit = "frames", .total = std::llround(frames)});
  std::int64_t done = 0;
  BarFile file;
  for (int own = 0; own < 2; ++own) {
    const Input& state = states.at(own);
    const CrossEvaluator::Observer observer{
        [&] { meter.update(++done); },
        [&](const Configuration& failed) { save_failed_structure(state, failed); }};
    file.at(own) = {requests.at(own).temperature, state.title,
                    evaluator.evaluate(own, uses_logs ? log_of(state) : std::nullopt, observer)};
  }
  replace_file(path, format_bar(file));
  report_bar_energies(states, file, path);
}

/// "FIRST LAST STEP", from the answer at `place`. A zero is no answer.
void choose_frames(std::vector<BarFrame>& frames, const Arguments& arguments, std::size_t place,
                   char name) {
  const std::int64_t count = std::ssize(frames);
  const auto number = [&](std::size_t offset, const char* what, std::int64_t absent) {
    const auto given = arguments.answer(place + offset, fmt::format("the {} of {}", what, name));
    if (given && given->integer() < 0) given->refuse("a whole number that is not negative");
    return given && given->integer() > 0 ? given->integer() : absent;
  };
  const std::int64_t first = number(0, "first frame", 1);
  const std::int64_t last = std::min(number(1, "last frame", count), count);
  const std::int64_t step = std::min(number(2, "step between frames", 1), count);
  if (first > last) {
    throw UsageError(
        fmt::format("the first frame of {}, {}, comes after its last, {}", name, first, last));
  }
  std::vector<BarFrame> chosen;
  for (std::int64_t frame = first; frame <= last; frame += step)
    chosen.push_back(frames[frame - 1]);
  frames = std::move(chosen);
}

void analyze_bar_file(const Arguments& arguments) {
  const auto name = arguments.answer(1, "");
  if (!name) throw UsageError("bar 2 needs a .bar file");
  const std::filesystem::path path = complete_name(name->text, ".bar");
  record("bar_file", path);
  BarFile file = parse_bar(read_source(path));
  choose_frames(file[0].frames, arguments, 2, 'A');
  choose_frames(file[1].frames, arguments, 5, 'B');
  report_bar_analysis(file, analyze_bar(file));
}

void bar(const Arguments& arguments) {
  const auto stage = arguments.answer(0, "the stage");
  if (!stage) throw UsageError("bar needs a stage, 1 or 2");
  if (stage->choice({"1", "2"}) == 0) {
    write_bar_file(arguments);
  } else {
    analyze_bar_file(arguments);
  }
}

}  // namespace

Command bar_command() {
  return {.name = "bar",
          .summary = "The free energy between two states, from a trajectory of each",
          .answers =
              "1 A.arc T B.arc T [Y|N]: writes A.bar, with A.key and B.key as the states; Y takes "
              "energies from A.log and B.log\n"
              "2 A.bar [FIRST LAST STEP FIRST LAST STEP]: the free energy from these frames of A "
              "and B",
          .example = "engine bar 1 a.arc 298 b.arc 298 N\nengine bar 2 a.bar",
          .options = {hardware_options.begin(), hardware_options.end()},
          .reads_system = false,
          .run = bar};
}

}  // namespace polmd::cli
