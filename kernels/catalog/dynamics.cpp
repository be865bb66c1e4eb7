#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "ops/cell_rescaling.hpp"
#include "ops/integration.hpp"
#include "ops/overall_motion.hpp"
#include "ops/sampling.hpp"
#include "ops/set_flag.hpp"
#include "ops/small_clusters.hpp"
#include "ops/stochastic.hpp"
#include "ops/volume_trial.hpp"

namespace polmd {
namespace {

template <class... Steps>
void add_holds(KernelTable& table) {
  table.add<HoldSmallClusters<Steps>..., Unsummed<HoldSmallClusters<Steps>>...>();
}

}  // namespace

void add_dynamics_kernels(KernelTable& table) {
  table.add<StartMotion, OpenStep<FreeDrift>, InnerStep<FreeDrift>, CloseStep, EndStep>();
  table.add<OpenStep<LangevinDrift>, InnerStep<LangevinDrift>, Collide>();
  table.add<MeasureOverallMotion, SubtractOverallMotion, SampleInnerStep, SampleStep>();
  table.add<DeformCell, SumMomentumFlux, RelaxCell, PushPiston>();
  table.add<KeepEnergy, ProposeVolume, ShiftGroups, SetFlag, JudgeVolume, EndTrial>();
  table.add<SweepClusters, Unsummed<CloseStep>, HoldAndEndStep>();
  add_holds<NoStep, OpenStep<FreeDrift>, OpenStep<LangevinDrift>>(table);
}

}  // namespace polmd
