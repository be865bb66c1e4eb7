#include "cli/session.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "cli/result.hpp"
#include "io/files.hpp"

namespace polmd::cli {

DeviceRequest device_request(const Arguments& arguments, bool profiled) {
  DeviceRequest request;
  if (const auto device = arguments.option("--device")) {
    const auto parsed = parse_device(device->text);
    if (!parsed) device->refuse("auto, cpu, gpu or gpu:N");
    request = *parsed;
  }
  if (const auto threads = arguments.option("--threads")) {
    request.threads = threads->positive_integer();
  }
  if (arguments.option("--no-graphs")) request.launching = Launching::plain;
  if (profiled) request.launching = Launching::profiled;
  return request;
}

void report_messages(const Messages& messages) {
  pass_on_warnings(messages.warnings);
  for (const std::string& line : messages.echoes) fmt::print(" {}\n", line);
}

Input open_input(const Arguments& arguments, Use purpose) {
  Input input =
      load({.coordinates = arguments.coordinates,
            .key = arguments.key.value_or(""),
            .parameters = {arguments.parameter_files.begin(), arguments.parameter_files.end()},
            .structure = arguments.structure},
           purpose);
  report_messages(input.messages);
  record("coordinates", input.files.coordinates);
  record("title", input.title);
  record("atoms", input.system.atom_count());
  return input;
}

Digits digits_of(const Input& input) {
  const std::int64_t digits = input.keywords.integer("digits");
  return {digits >= 8 ? 8 : digits >= 6 ? 6 : 4};
}

Precision precision_of(const Arguments& arguments, Precision usual) {
  const auto given = arguments.option("--precision");
  if (!given) return usual;
  return given->choice({"double", "mixed"}) == 0 ? Precision::full : Precision::mixed;
}

const char* name_of(Precision precision) {
  return precision == Precision::full ? "double" : "mixed";
}

std::unique_ptr<Device> open_processor(const Arguments& arguments, const Input& input) {
  DeviceRequest request = device_request(arguments);
  request.kind = DeviceKind::cpu;
  return choose_device(request, input, 1).device;
}

Hardware open_hardware(const Arguments& arguments, const Input& input, const Workload& workload) {
  const Precision precision = precision_of(arguments, workload.precision);
  auto [device, reason, is_gpu, open_another] =
      choose_device(device_request(arguments, workload.profiled), input, workload.evaluations);
  record("device", device->description());
  record("precision", name_of(precision));
  fmt::print("\n Running on {}, in {} precision{}\n", device->description(), name_of(precision),
             reason.empty() ? "" : fmt::format(" ({})", reason));
  flush_output();
  return {std::move(device), precision};
}

void save_failed_structure(const Input& input, const Configuration& configuration) {
  try {
    replace_file(input.new_file(".err"),
                 input.frame_formatter().format(configuration.positions, configuration.cell.box()));
  } catch (const std::system_error& failure) {
    warn(failure.what());
  }
}

}  // namespace polmd::cli
