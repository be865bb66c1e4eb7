// One test body for both back ends.
#pragma once

#include <string>

#include "device/loader.hpp"
#include "support/catch.hpp"

/// Like TEST_CASE, but makes two tests, tagged [cpu] and [gpu]. The body sees `Device& device`, and
/// `device_name`, which is "cpu" or "gpu" as `engine --device` takes it.
#define DEVICE_TEST_CASE(name, tags) \
  POLMD_DEVICE_TEST_CASE(INTERNAL_CATCH_UNIQUE_NAME(device_test_), name, tags)

/// A test of the GPU alone, which opens its own devices.
#define GPU_TEST_CASE(name, tags) \
  POLMD_GPU_TEST_CASE(INTERNAL_CATCH_UNIQUE_NAME(gpu_test_), name, tags)

#define POLMD_GPU_TEST_CASE(body, name, tags)                         \
  static void body();                                                 \
  TEST_CASE(name, tags "[gpu]") {                                     \
    if (polmd::survey_gpus().gpus.empty()) SKIP_FOR_WANT_OF("a GPU"); \
    body();                                                           \
  }                                                                   \
  static void body()

#define POLMD_DEVICE_TEST_CASE(body, name, tags)           \
  static void body(polmd::Device&, const std::string&);    \
  TEST_CASE(name " (CPU)", tags "[cpu]") {                 \
    body(*polmd::open_cpu({}), "cpu");                     \
  }                                                        \
  GPU_TEST_CASE(name " (GPU)", tags) {                     \
    body(*polmd::open_gpu({}), "gpu");                     \
  }                                                        \
  static void body([[maybe_unused]] polmd::Device& device, \
                   [[maybe_unused]] const std::string& device_name)
