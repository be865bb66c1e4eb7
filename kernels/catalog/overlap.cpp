// The kernels of HIPPO and AMOEBA+, and those of a uniform field.
#include "catalog/electrostatics.hpp"

namespace polmd {
namespace {

template <class Real>
void add_overlap_pairs(KernelTable& table) {
  add_pair_kernels<Screening<Real, PenetrationDamping>, 1>(table);
  add_permanent_pair_kernels<Screening<Real, DirectDamping>, 1>(table);
  table.add<RepulsionPairs<Real, false>, RepulsionPairs<Real, true>,
            ChargeTransferPairs<Real, false>, ChargeTransferPairs<Real, true>,
            StiffeningPairs<Real>, ExchangePairs<Real, false>, ExchangePairs<Real, true>>();
}

}  // namespace

void add_overlap_kernels(KernelTable& table) {
  add_overlap_pairs<float>(table);
  add_overlap_pairs<double>(table);
  table.add<MoveCharges, FluxGradient<false>, FluxGradient<true>>();
  table.add<AlternateField, SumCellDipole<double>, UniformPull, WrapIons>();
}

}  // namespace polmd
