#include "forces/zbl_term.hpp"

#include "forces/atomic_term.hpp"
#include "ops/zbl.hpp"

namespace polmd {
namespace {

template <class Real>
class ZblTerm final : public AtomicTerm<Real> {
 public:
  ZblTerm(const DeviceState& state, const Zbl& model, const Configuration& first,
          ShareLayout& layout)
      : AtomicTerm<Real>(Term::zbl, state, first, model.kinds, model.outer, layout),
        kind_count_(static_cast<int>(model.atomic_numbers.size())),
        inner_(static_cast<Real>(model.inner)),
        parameters_(state.device, pair_table(model)) {}

  Program evaluate(const GradientShares& gradient, Detail /*detail*/) override {
    const NeighborList<Real>& list = this->list();
    return list.update().launch(ZblPairs<Real>{.list = list.pairs(),
                                               .atoms = nullptr,
                                               .parameters = parameters_.data(),
                                               .kind_count = kind_count_,
                                               .inner = inner_,
                                               .atom_of_slot = list.atom_of_slot(),
                                               .places = this->places(),
                                               .gradient = gradient,
                                               .atom_energies = this->energies(),
                                               .totals = this->totals().data()});
  }

 private:
  static std::vector<Padded<ZblPair<Real>>> pair_table(const Zbl& model) {
    std::vector<Padded<ZblPair<Real>>> table;
    for (const int first : model.atomic_numbers) {
      for (const int second : model.atomic_numbers) {
        table.push_back({zbl_pair<Real>(first, second, model.inner, model.outer)});
      }
    }
    return table;
  }

  int kind_count_;
  Real inner_;
  Buffer<Padded<ZblPair<Real>>> parameters_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_zbl_term(const DeviceState& state, const System& system,
                                         const Configuration& first, Precision precision,
                                         ShareLayout& layout) {
  if (!system.zbl) return nullptr;
  if (precision == Precision::mixed) {
    return std::make_unique<ZblTerm<float>>(state, *system.zbl, first, layout);
  }
  return std::make_unique<ZblTerm<double>>(state, *system.zbl, first, layout);
}

}  // namespace polmd
