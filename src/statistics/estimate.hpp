#pragma once

namespace polmd {

struct Estimate {
  double value = 0;
  double error = 0;  ///< one standard error; infinite if the samples cannot tell the value
};

}  // namespace polmd
