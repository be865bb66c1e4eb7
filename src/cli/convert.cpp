#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "cli/command.hpp"
#include "cli/progress_meter.hpp"
#include "cli/result.hpp"
#include "io/files.hpp"
#include "tasks/conversion.hpp"

namespace polmd::cli {
namespace {

namespace fs = std::filesystem;

FrameChoice frame_choice(const Arguments& arguments) {
  FrameChoice choice;
  const auto first = arguments.option("--first");
  const auto last = arguments.option("--last");
  const auto every = arguments.option("--every");
  if (first) choice.first = first->positive_integer();
  if (last) choice.last = last->positive_integer();
  if (every) choice.every = every->positive_integer();
  if (last && choice.last < choice.first) last->refuse("at least --first");
  if (every && choice.every > std::numeric_limits<int>::max()) every->refuse("less than 2^31");
  if (const auto frame = arguments.option("--frame")) {
    if (first || last || every) throw UsageError("--frame excludes --first, --last and --every");
    choice.only_final = lower_case(frame->text) == "last";
    if (!choice.only_final) choice.first = choice.last = frame->positive_integer();
  }
  return choice;
}

void check_output(const fs::path& output, const std::vector<fs::path>& inputs, bool overwrite) {
  require_writable(output);
  if (!fs::exists(output)) return;
  std::error_code missing;
  if (std::ranges::any_of(inputs,
                          [&](const auto& in) { return equivalent(in, output, missing); })) {
    throw UsageError(fmt::format("{} is read, so it cannot be the output", output.string()));
  }
  if (!overwrite) {
    throw InputError(fmt::format("{} exists", output.string()),
                     "name another output, or give --overwrite");
  }
}

void convert_trajectory(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.answers;
  if (files.size() < 2 || files.size() > 3) throw UsageError("name an input and an output file");
  const fs::path input = complete_name(files.front(), ".xyz");
  const fs::path structure = files.size() == 3 ? files[1] : "";
  const fs::path output = files.back();
  const std::optional<FrameFormat> format = format_of(output);
  if (!format) Argument{"the output", files.back()}.refuse("an .xyz, .arc, .dcd or .pdb file");
  const FrameChoice choice = frame_choice(arguments);

  TrajectoryReader reader(input, structure);
  if (!structure.empty() && !reader.is_binary()) {
    throw UsageError(fmt::format("{} is no DCD file, so only the output can follow it", files[0]));
  }
  check_output(output, {input, reader.text().name()}, arguments.option("--overwrite").has_value());

  std::optional<ProgressMeter> meter;
  const std::int64_t frames =
      convert_frames(reader, choice, output, *format, [&](std::int64_t read) {
        if (!meter) {
          const std::int64_t all = std::llround(reader.rough_frame_count());
          meter.emplace(Work{.unit = "frames", .total = std::min(choice.last, all)});
        }
        meter->update(read);
      });
  meter.reset();
  fmt::print(" {} {} Written To :  {}\n", frames, frames == 1 ? "Frame" : "Frames",
             output.string());
  record("coordinates", input);
  record("output", output);
  record("frames_read", reader.number());
  record("frames_written", frames);
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Copy frames between .arc, .dcd and .xyz files, or to .pdb",
          .answers =
              "INPUT [STRUCTURE.xyz] OUTPUT\n"
              "STRUCTURE: the atoms of a DCD input; default BASE.xyz\n"
              "OUTPUT: its extension gives the format",
          .example =
              "engine convert run.arc run.dcd --every 10\n"
              "engine convert run.dcd system.xyz final.pdb --frame last",
          .options = {{"--first", "N", "The first frame to take, counted from 1"},
                      {"--last", "N", "Take no frame after this one"},
                      {"--every", "N", "Take every Nth frame from the first"},
                      {"--frame", "N|last", "Take just this frame"},
                      {"--overwrite", "", "Replace the output if it exists"}},
          .reads_system = false,
          .run = convert_trajectory};
}

}  // namespace polmd::cli
