#include "tasks/device_choice.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "device/loader.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

constexpr std::int64_t most_threads = 4096;

std::int64_t gpu_number(const DeviceRequest& request, const Keywords& keywords) {
  if (request.gpu) return *request.gpu;
  if (const char* text = std::getenv("CUDA_DEVICE"); text != nullptr && *text != '\0') {
    if (const auto number = parse_integer(text)) return *number;
    throw std::runtime_error(fmt::format("CUDA_DEVICE must be a GPU's number, not '{}'", text));
  }
  return keywords.has("cuda-device") ? keywords.integer("cuda-device") : 0;
}

}  // namespace

std::optional<DeviceRequest> parse_device(std::string_view text) {
  const std::string name = lower_case(text);
  if (name == "auto") return DeviceRequest{.kind = DeviceKind::automatic};
  if (name == "cpu") return DeviceRequest{.kind = DeviceKind::cpu};
  if (name == "gpu") return DeviceRequest{.kind = DeviceKind::gpu};
  if (!name.starts_with("gpu:")) return std::nullopt;
  const auto number = parse_integer(name.substr(name.find(':') + 1));
  if (!number || *number < 0) return std::nullopt;
  return DeviceRequest{.kind = DeviceKind::gpu, .gpu = number};
}

int requested_threads(const DeviceRequest& request, const Keywords& keywords) {
  const std::int64_t threads = request.threads.value_or(
      keywords.has("openmp-threads") ? keywords.integer("openmp-threads") : 0);
  if (threads < 0 || threads > most_threads) {
    throw std::runtime_error(
        fmt::format("cannot run {} threads; the limit is {}", threads, most_threads));
  }
  return static_cast<int>(threads);
}

bool gpu_pays(int atom_count, double evaluations) {
  // With fewer atoms, the CPU ends a step before a GPU has launched its kernels.
  constexpr int fewest_atoms = 100;
  // Atoms times evaluations: about what a CPU does in the second that the driver takes to start.
  constexpr double least_work = 1e5;
  return atom_count >= fewest_atoms && atom_count * evaluations >= least_work;
}

ChosenDevice choose_device(const DeviceRequest& request, const Input& input, double evaluations) {
  const auto cpu = [&](std::string_view reason) {
    const DeviceSettings settings{.threads = requested_threads(request, input.keywords),
                                  .launching = request.launching};
    const auto open = [settings] { return open_cpu(settings); };
    return ChosenDevice{open(), reason, false, open};
  };
  const bool automatic = request.kind == DeviceKind::automatic;
  if (request.kind == DeviceKind::cpu) return cpu({});
  if (automatic && !gpu_pays(input.system.atom_count(), evaluations)) {
    return cpu("too little work for a GPU");
  }

  const GpuSurvey survey = survey_gpus();
  if (survey.gpus.empty()) {
    if (automatic) return cpu("no usable GPU; `engine info` says why");
    throw std::runtime_error("a GPU was asked for, but none is usable: " + survey.why_none);
  }
  const std::int64_t number = gpu_number(request, input.keywords);
  if (number < 0 || std::cmp_greater_equal(number, survey.gpus.size())) {
    throw std::runtime_error(
        fmt::format("there is no GPU {}; the visible ones are numbered 0 to {}", number,
                    survey.gpus.size() - 1));
  }
  const auto index = static_cast<int>((number + request.gpus_to_skip) % std::ssize(survey.gpus));
  if (const Gpu& gpu = survey.gpus[index];
      gpu.compute_capability < survey.least_compute_capability) {
    if (automatic) return cpu("the GPU is too old for this build");
    throw std::runtime_error(fmt::format(
        "GPU {}, {}, has compute capability {:.1f}, but this build needs {:.1f} or more", index,
        gpu.name, gpu.compute_capability / 10.0, survey.least_compute_capability / 10.0));
  }
  const auto open = [index, launching = request.launching] {
    return open_gpu({.index = index, .launching = launching});
  };
  return {open(), {}, true, open};
}

}  // namespace polmd
