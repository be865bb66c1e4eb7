#include "tasks/dynamic_fingerprint.hpp"

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "io/checksum.hpp"
#include "io/files.hpp"
#include "model/keyword_index.hpp"

namespace polmd {
namespace {

/// The executable and the back ends that it has loaded.
void add_build(Checksum& sum) {
  std::vector<std::string> files{"/proc/self/exe"};
  const auto collect = [](dl_phdr_info* object, std::size_t /*size*/, void* found) {
    const std::string_view name = object->dlpi_name;
    if (name.find("libpolmd-") != std::string_view::npos && !name.ends_with("-mpi.so")) {
      static_cast<std::vector<std::string>*>(found)->emplace_back(object->dlpi_name);
    }
    return 0;
  };
  dl_iterate_phdr(collect, &files);
  for (const std::string& file : files) sum.add(read_bytes(file, 0, length_of(file)));
}

/// In the order of the files, since a later line can overrule one of another keyword.
void add_keywords(Checksum& sum, const Keywords& keywords, bool (*counts)(const KeywordName&)) {
  std::map<int, const Record*> lines;
  for (const KeywordName& keyword : keyword_names()) {
    if (!counts(keyword)) continue;
    for (const Record& record : keywords.records(keyword.name())) lines[record.order] = &record;
  }
  for (const auto& [order, record] : lines) {
    sum.add("\n").add(record->name);
    for (const Token& field : record->fields) sum.add(" ").add(field.text);
    sum.add(bytes_of(record->continuation));
  }
}

/// The key file only names the files of a SNAP model.
void add_snap_model(Checksum& sum, const Snap& model) {
  const SnapSettings& settings = model.settings;
  sum.add(fmt::format("{} {} {}", settings.angle_range, settings.inner, settings.fades));
  for (const Snap::Element& element : model.elements) {
    sum.add(bytes_of(std::vector{element.radius, element.weight, element.constant}))
        .add(bytes_of(element.linear))
        .add(bytes_of(element.quadratic));
  }
}

bool shapes_distribution(const KeywordName& keyword) {
  constexpr std::array uses{Use::energy,  Use::van_der_waals,  Use::dispersion,
                            Use::charges, Use::electrostatics, Use::polarization,
                            Use::ewald,   Use::restraints};
  constexpr auto harmless = std::to_array<std::string_view>(
      {"parameters", "digits", "noversion", "openmp-threads", "cuda-device", "echo", "polar-iter"});
  if (keyword.name() == "freeze" || keyword.name() == "freeze-distance") return true;
  return keyword.keyword->support == Support::built &&
         std::ranges::count(uses, keyword.keyword->use) > 0 &&
         std::ranges::count(harmless, keyword.name()) == 0;
}

void add_atoms(Checksum& sum, const Topology& topology) {
  for (const AtomType& type : topology.atom_types) sum.add(fmt::format(" {}", type.type));
  sum.add(bytes_of(topology.type_index))
      .add(bytes_of(topology.bonds.first))
      .add(bytes_of(topology.bonds.entries));
}

/// The coordinate file also sets defaults, such as the grid of the Ewald sum.
void add_cell(Checksum& sum, const Cell& cell) {
  sum.add(bytes_of(std::vector{cell.lengths, cell.angles}));
}

/// What the command line can change.
void add_settings(Checksum& sum, const Scheme& scheme) {
  sum.add(bytes_of(std::vector{scheme.time_step, scheme.bath ? scheme.bath->temperature : 0}));
  if (scheme.barostat) sum.add(bytes_of(std::vector{scheme.barostat->pressure}));
}

}  // namespace

std::uint64_t fingerprint_of(const Device& device, Precision precision, const Input& input,
                             const Scheme& scheme) {
  Checksum sum;
  add_build(sum);
  // The number of a GPU comes before the first comma. Any card of one model gives the same bits.
  const std::string description = device.description();
  sum.add(description.substr(description.find(',') + 1));
  sum.add(precision == Precision::full ? "double" : "mixed");
  add_keywords(sum, input.keywords,
               [](const KeywordName& keyword) { return keyword.name() != "steps"; });
  if (input.system.snap) add_snap_model(sum, *input.system.snap);
  add_atoms(sum, input.topology);
  add_cell(sum, input.configuration.cell);
  sum.add(bytes_of(input.configuration.positions));
  add_settings(sum, scheme);
  return sum.value();
}

std::uint64_t model_fingerprint(const Input& input) {
  Checksum sum;
  add_keywords(sum, input.keywords, shapes_distribution);
  add_atoms(sum, input.topology);
  add_cell(sum, input.configuration.cell);
  if (input.system.restraints.targets_from_coordinates || input.keywords.has("active-sphere")) {
    sum.add(bytes_of(input.configuration.positions));
  }
  return sum.value();
}

}  // namespace polmd
