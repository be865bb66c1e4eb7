// What tools/benchmark times of the library: time-library evaluate|advance COUNT DEVICE, in a
// folder with x.xyz and x.key.
#include <exception>
#include <iostream>
#include <polmd/polmd.hpp>
#include <string>
#include <vector>

namespace {

/// At new positions each time, as an outside optimizer or sampler asks.
void evaluate(polmd::Model& model, int count) {
  std::vector<polmd::Vector> positions = model.positions();
  for (int call = 0; call < count; ++call) {
    for (polmd::Vector& position : positions) position[0] += 0.01;
    model.set_positions(positions);
    std::cout << model.evaluate().energy << '\n';
  }
}

/// One step at a time, which is the slowest way.
void advance(const polmd::Model& model, int count) {
  polmd::Trajectory trajectory(model, {.time_step = 2.0, .temperature = 298});
  for (int call = 0; call < count; ++call) {
    std::cout << trajectory.advance(1).potential_energy << '\n';
  }
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  polmd::Model model("x.xyz", "x.key", {.device = arguments.at(2), .mixed_precision = true});
  if (arguments.at(0) == "evaluate") {
    evaluate(model, std::stoi(arguments.at(1)));
  } else {
    advance(model, std::stoi(arguments.at(1)));
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
