#include "support/devices.hpp"
#include "support/files.hpp"

namespace polmd {

DEVICE_TEST_CASE("A device test gets the device that it names", "[support]") {
  CHECK_THAT(device.description(), StartsWith(device_name == "gpu" ? "GPU" : "CPU"));
}

TEST_CASE("A temporary folder keeps bytes and goes with its owner", "[support]") {
  std::filesystem::path file;
  {
    const test::TemporaryFolder folder;
    file = folder.write("inner/text", "a\r\nb");
    CHECK(folder.read("inner/text") == "a\r\nb");
  }
  CHECK_FALSE(exists(file));
}

}  // namespace polmd
