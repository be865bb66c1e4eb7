#include "tasks/device_choice.hpp"

#include "support/catch.hpp"

namespace polmd {

TEST_CASE("Devices are named auto, cpu, gpu or gpu:N", "[device]") {
  CHECK(parse_device("auto")->kind == DeviceKind::automatic);
  CHECK(parse_device("CPU")->kind == DeviceKind::cpu);
  CHECK_FALSE(parse_device("gpu")->gpu);
  CHECK(parse_device("gpu:3")->gpu == 3);
  for (const char* text : {"", "gpu:", "gpu:-1", "gpu:1x", "cpu:0", "cuda"}) {
    CHECK_FALSE(parse_device(text));
  }
}

TEST_CASE("A GPU pays only for many evaluations of many atoms", "[device]") {
  CHECK(gpu_pays(23558, 1000));
  CHECK_FALSE(gpu_pays(23558, 1));
  CHECK_FALSE(gpu_pays(15, 1e9));
}

}  // namespace polmd
