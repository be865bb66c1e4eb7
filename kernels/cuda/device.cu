#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "catalog/catalog.hpp"
#include "cuda/graph.hpp"
#include "cuda/handles.hpp"
#include "device/module.hpp"
#include "device/plain_executable.hpp"

namespace polmd {
namespace {

cudaDeviceProp properties_of(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index), "read the properties of a GPU");
  return properties;
}

Shared<cudaStream_t> open_stream(const DeviceSettings& settings) {
  check(cudaSetDevice(settings.index), ("open GPU " + std::to_string(settings.index)).c_str());
  if (settings.launching != Launching::chain) return make_stream(0);
  check(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "let waiting threads sleep");
  // A GPU has 32 queues at most. With more streams, short work would wait behind another's batch,
  // so all devices that a thread uses share its stream. It must wait for one before handing it on.
  check(cudaStreamSynchronize(cudaStreamPerThread), "create a stream");
  return {cudaStreamPerThread, [](cudaStream_t /*stream*/) {}};
}

/// Keeps the GPU busy while the host queues what is to be timed.
__global__ void wait_for_host() {
  __nanosleep(40'000);
}

class CudaDevice final : public Device {
 public:
  explicit CudaDevice(const DeviceSettings& settings)
      : settings_(settings),
        stream_(open_stream(settings)),
        properties_(properties_of(settings.index)),
        backend_{*this, settings.index, properties_.multiProcessorCount, {}} {}

  std::string description() const override {
    return "GPU " + std::to_string(settings_.index) + ", " + properties_.name;
  }

  std::size_t available_memory() const override {
    backend_.make_current();
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "read the free memory");
    return available;
  }

  void* allocate(std::size_t bytes) override {
    if (bytes == 0) return nullptr;
    backend_.make_current();
    void* memory = nullptr;
    check(pooled() ? cudaMallocAsync(&memory, bytes, stream_.get()) : cudaMalloc(&memory, bytes),
          ("allocate " + std::to_string(bytes >> 20) + " MiB").c_str());
    check(cudaMemsetAsync(memory, 0, bytes, stream_.get()), "clear memory");
    return memory;
  }

  void release(void* memory) noexcept override {
    pooled() ? cudaFreeAsync(memory, stream_.get()) : cudaFree(memory);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    backend_.make_current();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_.get()), "copy memory");
    if (!on_device(to) || !on_device(from))
      check(cudaStreamSynchronize(stream_.get()), "finish its work");
  }

  std::unique_ptr<Executable> compile(const Program& program) override {
    backend_.make_current();
    backend_.fourier_plans.begin_program();
    if (settings_.launching == Launching::graph || settings_.launching == Launching::chain) {
      return make_graph(program, kernels_, backend_, stream_.get(), settings_.launching);
    }
    return std::make_unique<PlainExecutable>(
        *this, program, [this](const Program::Launch& launch) { return bind(launch); });
  }

  Profile take_profile() override { return std::exchange(profile_, {}); }

 private:
  /// cudaFree would wait for the work of all who share the GPU.
  bool pooled() const {
    return settings_.launching == Launching::chain && properties_.memoryPoolsSupported != 0;
  }

  static bool on_device(const void* memory) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "tell where memory is");
    return attributes.type == cudaMemoryTypeDevice;
  }

  PlainExecutable::Action bind(const Program::Launch& launch) {
    return [this, launcher = kernels_.launcher(launch, backend_), stage = launch.stage] {
      backend_.make_current();
      if (settings_.launching == Launching::profiled) {
        profile_[stage].add(time(launcher));
      } else {
        launcher({stream_.get()});
      }
    };
  }

  double time(const Launcher& launcher) {
    const Queue queue{stream_.get()};
    launch(wait_for_host, 1, 1, queue);
    check(cudaEventRecord(start_.get(), queue.stream), "record an event");
    launcher(queue);
    check(cudaEventRecord(end_.get(), queue.stream), "record an event");
    check(cudaEventSynchronize(end_.get()), "finish its work");
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.get(), end_.get()), "read the time");
    return milliseconds / 1e3;
  }

  DeviceSettings settings_;
  Shared<cudaStream_t> stream_;
  Shared<cudaEvent_t> start_ = make_event(), end_ = make_event();
  cudaDeviceProp properties_;
  KernelTable kernels_ = all_kernels();
  Backend backend_;
  Profile profile_;
};

std::unique_ptr<Device> open(const DeviceSettings& settings) {
  return std::make_unique<CudaDevice>(settings);
}

GpuSurvey survey() {
  GpuSurvey survey;
  survey.runtime_version = CUDART_VERSION;
  survey.least_compute_capability = std::min({__CUDA_ARCH_LIST__}) / 10;
  check(cudaDriverGetVersion(&survey.driver_version), "read the version of the driver");
  int count = 0;
  if (const cudaError_t result = cudaGetDeviceCount(&count); result != cudaSuccess) {
    survey.why_none =
        survey.driver_version == 0 ? "there is no CUDA driver" : cudaGetErrorString(result);
    return survey;
  }
  // A CUDA 12 runtime starts on any driver of that series, but the graphs need one of 12.4.
  if (survey.driver_version < 12040) {
    survey.why_none = "the driver is too old; it must support CUDA 12.4 or later";
    return survey;
  }
  for (int index = 0; index < count; ++index) {
    const cudaDeviceProp properties = properties_of(index);
    survey.gpus.push_back(
        {properties.name, 10 * properties.major + properties.minor, properties.totalGlobalMem});
  }
  return survey;
}

}  // namespace
}  // namespace polmd

const polmd::Module polmd_module{.open = polmd::open, .survey = polmd::survey};
