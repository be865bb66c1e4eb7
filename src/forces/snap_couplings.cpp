#include "forces/snap_couplings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <utility>

#include "forces/mapped.hpp"
#include "io/snap_files.hpp"
#include "physics/snap.hpp"

namespace polmd {
namespace {

constexpr auto factorials = [] {
  std::array<double, 3 * highest_snap_level / 2 + 2> values{1};
  for (std::size_t n = 1; n < values.size(); ++n) values[n] = n * values[n - 1];
  return values;
}();

/// Rows p₁ and p₂ of levels n₁ and n₂ meet in one row of level n, with the Clebsch-Gordan
/// coefficient `racah` √`norms`. Columns meet likewise.
struct ClebschGordan {
  double racah = 0;  ///< Racah's sum, with the factor of the triangle
  double norms;      ///< the product of the three (n − p)! p!

  ClebschGordan(int n1, int n2, int n, int p1, int p2) {
    const auto& f = factorials;
    const int c = (n1 + n2 - n) / 2;
    const int p = p1 + p2 - c;
    for (int k = std::max({0, c + p1 - n1, c - p2}); k <= std::min({c, p1, n2 - p2}); ++k) {
      racah += (k % 2 == 0 ? 1 : -1) /
               (f[k] * f[c - k] * f[p1 - k] * f[n2 - p2 - k] * f[n1 - c - p1 + k] * f[p2 - c + k]);
    }
    racah *= std::sqrt((n + 1) * f[c] * f[n1 - c] * f[n2 - c] / f[n + c + 1]);
    norms = f[n1 - p1] * f[p1] * f[n2 - p2] * f[p2] * f[n - p] * f[p];
  }
};

/// The same entry of all levels that have it: twice m and twice m′.
struct Projections {
  int row, column;

  int lowest_level() const { return std::max(std::abs(row), std::abs(column)); }
  int entry(int level) const { return wigner_row(level, (level - row) / 2) + (level - column) / 2; }
};

/// Those in the first half of the matrices up to a level.
std::vector<Projections> half_of_projections(int top) {
  std::vector<Projections> half;
  for (int row = 0; row <= top; ++row) {
    for (int column = row == 0 ? 0 : -top; column <= top; ++column) {
      if ((row + column) % 2 == 0) half.push_back({row, column});
    }
  }
  return half;
}

/// What a run makes for one output: `factor` times an entry of Z of this level.
struct CouplingTarget {
  int level = 0;
  double factor = 0;
  int weight = 0;
};
using CouplingTargets = std::array<CouplingTarget, coupled_levels>;

class CouplingBuilder {
 public:
  /// From levels n₁ ≥ n₂.
  void add_run(int n1, int n2, Projections at, const CouplingTargets& targets) {
    if (std::ranges::all_of(targets, [](const auto& target) { return target.factor == 0; })) return;
    const int rows = (n1 + n2 - at.row) / 2;  // p₁ + p₂
    const int columns = (n1 + n2 - at.column) / 2;
    CouplingRun run{static_cast<int>(table_.terms.size()), 0, {}};
    for (int p1 = std::max(0, rows - n2); p1 <= std::min(n1, rows); ++p1) {
      for (int q1 = std::max(0, columns - n2); q1 <= std::min(n1, columns); ++q1) {
        add_term({n1, p1, q1}, {n2, rows - p1, columns - q1}, targets);
      }
    }
    run.end = static_cast<int>(table_.terms.size());
    std::ranges::transform(targets, run.weights.begin(), &CouplingTarget::weight);
    table_.runs.push_back(run);
  }

  /// Of the runs since the last task.
  void end_task(const std::vector<int>& outputs) {
    CouplingTask task{table_.tasks.empty() ? 0 : table_.tasks.back().end,
                      static_cast<int>(table_.runs.size()),
                      static_cast<int>(outputs.size()),
                      {}};
    std::ranges::copy(outputs, task.outputs.begin());
    table_.tasks.push_back(task);
  }

  CouplingTable finish() && {
    std::ranges::sort(table_.tasks, std::greater{}, [this](const CouplingTask& task) {
      return table_.runs[task.end - 1].end - table_.runs[task.first].first;
    });
    return std::move(table_);
  }

 private:
  struct Entry {
    int n, p, q;
  };

  void add_term(Entry a, Entry b, const CouplingTargets& targets) {
    CouplingTerm<double> term{static_cast<std::uint16_t>(wigner_row(a.n, a.p) + a.q),
                              static_cast<std::uint16_t>(wigner_row(b.n, b.p) + b.q),
                              {}};
    // Within one level each product comes twice, with the same coefficients.
    if (term.left < term.right) return;
    const int copies = a.n == b.n && term.left != term.right ? 2 : 1;
    for (int place = 0; place < coupled_levels; ++place) {
      const CouplingTarget& target = targets[place];
      if (target.factor == 0) continue;
      const ClebschGordan row(a.n, b.n, target.level, a.p, b.p);
      const ClebschGordan column(a.n, b.n, target.level, a.q, b.q);
      // The polynomial form of the three entries brings √(column.norms/row.norms).
      term.factors[place] = copies * target.factor * row.racah * column.racah * column.norms;
    }
    table_.terms.push_back(term);
  }

  CouplingTable table_;
};

/// The levels highest, highest − 2, … down to the lowest, as many at a time as a task can take.
std::vector<std::vector<int>> level_windows(int lowest, int highest) {
  std::vector<std::vector<int>> windows;
  for (int level = highest - (highest - lowest) % 2; level >= lowest && highest >= lowest;
       level -= 2) {
    if (windows.empty() || windows.back().size() == coupled_levels) windows.emplace_back();
    windows.back().push_back(level);
  }
  return windows;
}

std::map<std::array<int, 3>, int> number_components(int top) {
  std::map<std::array<int, 3>, int> numbers;
  for (int number = 0; const auto& levels : bispectrum_components(top)) numbers[levels] = number++;
  return numbers;
}

/// B/(n + 1) is symmetric in its three levels. So a component gives the adjoint of each of them the
/// Z of the other two.
CouplingTarget adjoint_target(int n1, int n2, int n,
                              const std::map<std::array<int, 3>, int>& components) {
  std::array levels{n1, n2, n};
  std::ranges::sort(levels);
  const auto found = components.find({levels[1], levels[0], levels[2]});
  if (found == components.end()) return {};
  return {n, std::ranges::count(levels, n) * (levels[2] + 1.0) / (n + 1), found->second};
}

}  // namespace

CouplingTable couplings_to_adjoint(int top) {
  const auto components = number_components(top);
  CouplingBuilder builder;
  for (const Projections at : half_of_projections(top)) {
    for (const std::vector<int>& levels : level_windows(at.lowest_level(), top)) {
      for (int n1 = 0; n1 <= top; ++n1) {
        for (int n2 = (n1 + at.row) % 2; n2 <= n1; n2 += 2) {
          CouplingTargets targets{};
          std::ranges::transform(levels, targets.begin(),
                                 [&](int n) { return adjoint_target(n1, n2, n, components); });
          builder.add_run(n1, n2, at, targets);
        }
      }
      builder.end_task(mapped(levels, [&](int n) { return at.entry(n); }));
    }
  }
  return std::move(builder).finish();
}

CouplingTable couplings_to_bispectrum(int top) {
  const auto components = number_components(top);
  CouplingBuilder builder;
  for (int n1 = 0; n1 <= top; ++n1) {
    for (int n2 = 0; n2 <= n1; ++n2) {
      for (const std::vector<int>& levels : level_windows(n1 + n2 % 2, std::min(top, n1 + n2))) {
        for (const Projections at : half_of_projections(top)) {
          const double copies = at.lowest_level() == 0 ? 1 : 2;
          CouplingTargets targets{};
          std::ranges::transform(levels, targets.begin(), [&](int n) {
            const bool has_entry = n >= at.lowest_level() && (n + at.row) % 2 == 0;
            return has_entry ? CouplingTarget{n, copies, at.entry(n)} : CouplingTarget{};
          });
          builder.add_run(n1, n2, at, targets);
        }
        builder.end_task(mapped(levels, [&](int n) { return components.at({n1, n2, n}); }));
      }
    }
  }
  return std::move(builder).finish();
}

}  // namespace polmd
