#pragma once

#include <functional>
#include <vector>

namespace polmd {

struct Eigenvector {
  double value;
  std::vector<double> components;  ///< of norm 1
};

/// Of the symmetric matrix with the elements `element(row, column)`.
std::vector<Eigenvector> eigenvectors(int size, const std::function<double(int, int)>& element);

}  // namespace polmd
