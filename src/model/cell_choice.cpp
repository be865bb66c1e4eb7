#include "model/cell_choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <fmt/format.h>

#include "model/keyword_values.hpp"

namespace polmd {
namespace {

constexpr Vec3d right_angles{90, 90, 90};

std::optional<Box> box_of_key_file(const Keywords& keywords) {
  const Record* last = keywords.latest({"a-axis", "b-axis", "c-axis"});
  if (last == nullptr) return {};
  // Unlike other keywords, these hold in their first line.
  const auto first = [&](std::string_view name, double absent) {
    return keywords.has(name) ? real_value(keywords.records(name).front()) : absent;
  };
  const double longest = std::max({first("a-axis", 0), first("b-axis", 0), first("c-axis", 0)});
  const Box box{{first("a-axis", longest), first("b-axis", longest), first("c-axis", longest)},
                {first("alpha", 90), first("beta", 90), first("gamma", 90)}};
  const Record* angle = keywords.latest({"alpha", "beta", "gamma"});
  check_box({box.lengths, right_angles}, last->keyword);
  if (angle != nullptr) check_box(box, angle->keyword);
  return box;
}

/// Only a counts. The other edges may be left equal to it.
Cell body_centred_cell(const Record& line, const std::optional<Box>& box) {
  if (!box) throw line.error("the system has no box", "give a-axis");
  const bool octahedron = line.name == "octahedron";
  const auto [a, b, c] = box->lengths;
  const Cell cell{octahedron ? CellShape::octahedron : CellShape::dodecahedron,
                  {a, a, octahedron ? a : std::numbers::sqrt2 * a},
                  right_angles};
  const auto near = [](double x, double y) { return std::abs(x - y) <= 1e-3 * y; };
  if (!near(b, a) || !(near(c, a) || near(c, cell.lengths.z)) || box->angles != right_angles) {
    throw line.error(
        fmt::format("the box of {:g} × {:g} × {:g} Å does not have this shape", a, b, c),
        fmt::format("it needs right angles and the edges a, a, {}a", octahedron ? "" : "√2 "));
  }
  return cell;
}

/// Pairs are tried from the outside in, until none can beat the longest so far.
double longest_distance(std::span<const Vec3d> positions) {
  Vec3d centre{};
  for (const Vec3d& position : positions)
    centre += position / static_cast<double>(positions.size());
  std::vector<std::pair<double, Vec3d>> atoms;
  for (const Vec3d& position : positions) atoms.emplace_back(norm(position - centre), position);
  std::ranges::sort(atoms, std::greater(), &std::pair<double, Vec3d>::first);

  double longest = 0;
  for (auto i = atoms.begin(); i != atoms.end(); ++i) {
    for (auto k = i + 1; k != atoms.end() && i->first + k->first > longest; ++k) {
      longest = std::max(longest, norm(i->second - k->second));
    }
  }
  return longest;
}

}  // namespace

Cell choose_cell(const std::optional<Box>& box, const Keywords& keywords) {
  const std::optional<Box> chosen = box ? box : box_of_key_file(keywords);
  if (const Record* shape = keywords.latest({"octahedron", "dodecahedron"})) {
    if (keywords.has("octahedron") && keywords.has("dodecahedron")) {
      throw shape->error("the cell cannot be both an octahedron and a dodecahedron");
    }
    return body_centred_cell(*shape, chosen);
  }
  return chosen ? Cell{CellShape::parallelepiped, chosen->lengths, chosen->angles} : Cell{};
}

Cell improvise_cell(std::span<const Vec3d> positions, double margin) {
  const double edge = 2 * (longest_distance(positions) + margin);
  return {CellShape::parallelepiped, {edge, edge, edge}, right_angles, true};
}

}  // namespace polmd
