#include <fmt/format.h>

#include <cstddef>

#include "cli/command.hpp"
#include "cli/result.hpp"
#include "device/loader.hpp"
#include "model/input_files.hpp"

namespace polmd::cli {
namespace {

void print_entry(std::string_view label, std::string_view text) {
  fmt::print(" {:20}{}\n", label, text);
}

std::string cuda_release(int code) {
  return fmt::format("{}.{}", code / 1000, code % 1000 / 10);
}

void record_build(const std::string& processor, const GpuSurvey& survey) {
  record("compiler", __VERSION__);
  record("parameter_folder", shipped_parameters());
  record("processor", processor);
  if (survey.driver_version > 0) record("cuda_driver", cuda_release(survey.driver_version));
  if (survey.runtime_version > 0) record("cuda_runtime", cuda_release(survey.runtime_version));
  Json gpus = Json::array();
  for (const Gpu& gpu : survey.gpus) {
    gpus.append({{"name", gpu.name},
                 {"compute_capability", gpu.compute_capability / 10.0},
                 {"memory_bytes", gpu.memory}});
  }
  record("gpus", gpus);
  if (survey.gpus.empty()) record("why_no_gpu", survey.why_none);
}

void info(const Arguments&) {
  constexpr double gibibyte = 1 << 30;
  const std::string processor = open_cpu({})->description();
  const GpuSurvey survey = survey_gpus();
  record_build(processor, survey);

  print_entry("Program", "polmd " POLMD_VERSION);
  print_entry("C++ compiler", __VERSION__);
  print_entry("Precisions", "double (64 bits); mixed (32 bits for pairs and grids)");
  print_entry("Parameter folder", shipped_parameters().string());
  print_entry("Processor", processor);
  if (survey.driver_version > 0) print_entry("CUDA driver", cuda_release(survey.driver_version));
  if (survey.runtime_version > 0) print_entry("CUDA runtime", cuda_release(survey.runtime_version));
  if (survey.gpus.empty()) print_entry("GPU", "none: " + survey.why_none);
  for (std::size_t number = 0; number < survey.gpus.size(); ++number) {
    const Gpu& gpu = survey.gpus[number];
    print_entry(
        fmt::format("GPU {}", number),
        fmt::format("{}, compute capability {:.1f}, {:.1f} GiB", gpu.name,
                    gpu.compute_capability / 10.0, static_cast<double>(gpu.memory) / gibibyte));
  }
}

}  // namespace

Command info_command() {
  return {.name = "info",
          .summary = "This build, and the processor and GPUs that it can use",
          .answers = "",
          .example = "engine info\nengine info --json",
          .options = {},
          .reads_system = false,
          .run = info};
}

}  // namespace polmd::cli
