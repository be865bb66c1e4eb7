#include "forces/predictor.hpp"

namespace polmd {
namespace {

double binomial(int n, int k) {
  double value = 1;
  for (int j = 1; j <= k; ++j) value = value * (n - k + j) / j;
  return value;
}

}  // namespace

Predictor choose_predictor(const Polarization& model, Succession succession) {
  if (succession == Succession::unrelated) return Predictor::none;
  if (succession == Succession::long_steps && model.predictor != Predictor::none) {
    return Predictor::linear;
  }
  return model.predictor == Predictor::unspecified ? Predictor::aspc : model.predictor;
}

int history_depth(Predictor predictor) {
  if (predictor == Predictor::aspc) return 16;
  if (predictor == Predictor::linear) return 2;
  return predictor == Predictor::gear ? 6 : 0;
}

std::vector<double> predictor_weights(Predictor predictor, int known) {
  std::vector<double> weights;
  for (int j = 1; j <= known; ++j) {
    // Gear's is the polynomial through the solutions. ASPC is nearly time-reversible: Kolafa,
    // J. Comput. Chem. 25, 335 (2004).
    const double size = predictor == Predictor::gear ? binomial(known, j)
                                                     : j * binomial(2 * known, known - j) /
                                                           binomial(2 * known - 2, known - 1);
    weights.push_back(j % 2 == 1 ? size : -size);
  }
  return weights;
}

}  // namespace polmd
