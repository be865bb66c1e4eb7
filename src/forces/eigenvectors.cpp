#include "forces/eigenvectors.hpp"

#include <Eigen/Eigenvalues>

namespace polmd {

std::vector<Eigenvector> eigenvectors(int size, const std::function<double(int, int)>& element) {
  const Eigen::MatrixXd matrix = Eigen::MatrixXd::NullaryExpr(size, size, element);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix);
  std::vector<Eigenvector> result;
  for (int index = 0; index < size; ++index) {
    const auto column = solver.eigenvectors().col(index);
    result.push_back({solver.eigenvalues()[index], {column.begin(), column.end()}});
  }
  return result;
}

}  // namespace polmd
