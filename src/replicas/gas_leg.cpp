#include "replicas/gas_leg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/line_reader.hpp"
#include "model/keyword_index.hpp"

namespace polmd {
namespace {

/// The cell, the cutoffs, the baths and the steps of the liquid.
bool is_about_liquid(const KeywordName& keyword) {
  const std::string_view name = keyword.name();
  const Use use = keyword.keyword->use;
  const auto is_any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  return use == Use::thermostat || use == Use::barostat || use == Use::ewald ||
         name.ends_with("-axis") || name.ends_with("cutoff") || name.ends_with("-correction") ||
         name.ends_with("taper") || name.find("ewald") != std::string_view::npos ||
         is_any({"alpha", "beta", "gamma", "octahedron", "dodecahedron", "ensemble", "integrator",
                 "time-step", "degrees-freedom", "echo"});
}

/// A thermostat that only scales velocities cannot share the energy out among a molecule's modes.
Input load_with_langevin(const InputFiles& files, Source key, bool has_friction) {
  key.text += has_friction ? "\nintegrator baoab\n" : "\nintegrator baoab\nfriction 5\n";
  return load(files, Use::dynamics, std::move(key));
}

/// Lines keep their numbers, so that errors still point into the liquid's key file.
Source gas_key_from(const Input& liquid) {
  const Source whole = liquid.files.key.empty() ? Source{} : read_text(liquid.files.key);
  Source key{whole.name, {}};
  for (Token rest{&whole, whole.text}; !rest.text.empty();) {
    const Token line = take_line(rest);
    Token fields = line;
    const KeywordName* keyword = find_keyword(take_word(fields).text);
    if (keyword == nullptr || !is_about_liquid(*keyword)) key.text += line.text;
    key.text += '\n';
  }
  return key;
}

std::vector<int> ligand_types(const Input& input) {
  std::vector<int> types;
  for (int atom = 0; atom < input.system.atom_count(); ++atom) {
    if (input.alchemy.in_ligand[atom]) types.push_back(input.topology.atom(atom).type);
  }
  std::ranges::sort(types);
  return types;
}

Input load_with_liquid_key(const Input& liquid, const InputFiles& files) {
  const std::vector<bool>& in_ligand = liquid.alchemy.in_ligand;
  if (!std::ranges::is_sorted(in_ligand, std::greater())) {
    throw InputError("the ligand's atoms are not the first, so the key file cannot serve the gas",
                     "give the gas its own with --gas-key");
  }
  return load_with_langevin(files, gas_key_from(liquid), false);
}

Input load_with_own_key(const InputFiles& files) {
  Input gas = load(files, Use::dynamics);
  if (gas.keywords.has("integrator") || gas.keywords.has("thermostat")) return gas;
  return load_with_langevin(files, read_text(gas.files.key), gas.keywords.has("friction"));
}

}  // namespace

Input load_gas_leg(const Input& liquid, const std::filesystem::path& coordinates,
                   const std::filesystem::path& key) {
  const InputFiles files{coordinates, key.empty() ? liquid.files.key : key,
                         liquid.files.parameters};
  Input gas = key.empty() ? load_with_liquid_key(liquid, files) : load_with_own_key(files);
  const std::string name = gas.files.coordinates.string();
  if (gas.configuration.cell.box()) {
    throw InputError(name + " is to be a gas, but has a periodic box",
                     "remove the box from that file or from its key file");
  }
  if (ligand_types(gas) != ligand_types(liquid)) {
    throw InputError(fmt::format("the LIGAND of {} has other atom types than that of {}", name,
                                 liquid.files.coordinates.string()));
  }
  if (gas.alchemy.annihilate != liquid.alchemy.annihilate) {
    throw InputError("only one of the two legs has VDW-ANNIHILATE",
                     "give it to both or to neither");
  }
  return gas;
}

}  // namespace polmd
