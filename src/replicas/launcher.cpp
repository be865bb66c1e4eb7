#include "replicas/launcher.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "device/loader.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

/// 0 if the variable holds none.
int number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 0 : parse_int(text).value_or(0);
}

/// Open MPI, PMI and Slurm's PMIx each have their own variables.
bool has_other_ranks() {
  return number_in_environment("OMPI_COMM_WORLD_SIZE") > 1 ||
         number_in_environment("PMI_SIZE") > 1 ||
         (std::getenv("PMIX_RANK") != nullptr && number_in_environment("SLURM_STEP_NUM_TASKS") > 1);
}

}  // namespace

std::unique_ptr<Network> open_network() {
  return has_other_ranks() ? open_mpi() : nullptr;
}

int usable_cores(const Placement& placement) {
  if (const int threads = number_in_environment("OMP_NUM_THREADS"); threads > 0) return threads;
  const auto all = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  const int share = std::max(1, all / placement.node_ranks);
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return share;
  return std::min(CPU_COUNT(&allowed), share);
}

}  // namespace polmd
