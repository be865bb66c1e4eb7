#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "ops/integration.hpp"
#include "ops/overall_motion.hpp"
#include "ops/sampling.hpp"

namespace polmd {

void add_dynamics_kernels(KernelTable& table) {
  table.add<StartMotion, OpenStep, InnerStep, CloseStep, MeasureOverallMotion,
            SubtractOverallMotion, SampleInnerStep, SampleStep>();
}

}  // namespace polmd
