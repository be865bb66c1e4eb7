#include "model/snap_assignment.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "io/line_reader.hpp"
#include "model/input_files.hpp"
#include "model/species.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

/// The line that turns a term on, with its two values; null if the term is off.
const Record* line_of_term(const Keywords& keywords, std::string_view name, Term term,
                           const Alchemy& alchemy) {
  const Record* line = keywords.find(name);
  if (line == nullptr || !keywords.term_on(term)) return nullptr;
  if (line->size() != 2) {
    throw line->error_at(2, term == Term::snap ? "expected a .snapcoeff and a .snapparam file"
                                               : "expected an inner and an outer radius");
  }
  if (alchemy.lambdas != Lambdas{}) throw line->error("this term cannot be scaled by a lambda");
  return line;
}

/// Turns a polynomial in B − B₀ into one in B, where B₀ = n + 1 is the bispectrum of a lone atom.
void undo_shift(Snap::Element& element, const std::vector<std::array<int, 3>>& components) {
  const std::size_t count = components.size();
  for (std::size_t row = 0; row < count; ++row) {
    double excess = 0;
    for (std::size_t column = 0; column < count && !element.quadratic.empty(); ++column) {
      excess += element.quadratic[row * count + column] * (components[column].back() + 1);
    }
    element.constant -= (element.linear[row] - excess / 2) * (components[row].back() + 1);
    element.linear[row] -= excess;
  }
}

Snap::Element element_of(const SnapBlock& block, const SnapSettings& settings) {
  const auto components = bispectrum_components(settings.top);
  const std::size_t count = components.size();
  auto take = [place = block.coefficients.begin()]() mutable {
    return units::electronvolt * *place++;
  };
  Snap::Element element{settings.cutoff_scale * block.radius, block.weight, take(), {}, {}};
  while (element.linear.size() < count) element.linear.push_back(take());
  element.quadratic.resize(settings.quadratic ? count * count : 0);
  for (std::size_t row = 0; row < count && settings.quadratic; ++row) {
    for (std::size_t column = row; column < count; ++column) {
      element.quadratic[row * count + column] = element.quadratic[column * count + row] = take();
    }
  }
  if (settings.shifted) undo_shift(element, components);
  return element;
}

}  // namespace

std::optional<Snap> assign_snap(const Keywords& keywords, const Topology& topology,
                                const Alchemy& alchemy) {
  const Record* line = line_of_term(keywords, "snap-model", Term::snap, alchemy);
  if (line == nullptr) return {};
  const Source coefficients = read_text(find_named_file(*line, 0, ".snapcoeff"));
  Snap model{read_snap_settings(read_text(find_named_file(*line, 1, ".snapparam"))), {}, {}};
  const std::vector<SnapBlock> blocks = read_snap_blocks(coefficients, model.settings);

  Species species(topology.atom_count(),
                  [&](int atom) { return std::string_view(topology.atom(atom).symbol); });
  for (const int atom : species.examples) {
    const auto block = std::ranges::find(blocks, topology.atom(atom).symbol, &SnapBlock::symbol);
    if (block == blocks.end()) {
      std::string symbols;
      for (const SnapBlock& other : blocks) symbols += " " + other.symbol;
      throw line->error_at(0,
                           fmt::format("this file has no element for {}", topology.describe(atom)),
                           "the symbol in the atom record must be one of:" + symbols);
    }
    model.elements.push_back(element_of(*block, model.settings));
  }
  model.kinds = std::move(species.of_atom);
  return model;
}

std::optional<Zbl> assign_zbl(const Keywords& keywords, const Topology& topology,
                              const Alchemy& alchemy) {
  const Record* line = line_of_term(keywords, "zbl", Term::zbl, alchemy);
  if (line == nullptr) return {};
  Zbl model{line->real(0), line->real(1), {}, {}};
  if (model.inner <= 0) throw line->error_at(0, "expected a positive radius");
  if (model.outer <= model.inner) throw line->error_at(1, "the outer radius must exceed the inner");

  Species species(topology.atom_count(), [&](int atom) { return topology.atom(atom).element; });
  for (const int atom : species.examples) {
    if (topology.atom(atom).element < 0) {
      throw line->error(fmt::format("{} has a negative atomic number", topology.describe(atom)));
    }
    model.atomic_numbers.push_back(topology.atom(atom).element);
  }
  model.kinds = std::move(species.of_atom);
  return model;
}

}  // namespace polmd
