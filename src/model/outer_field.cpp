#include "model/outer_field.hpp"

#include "physics/units.hpp"

namespace polmd {

std::optional<OuterField> outer_field_of(const Keywords& keywords, const Cell& cell) {
  OuterField outer_field{.vacuum = keywords.has("ewald") && keywords.has("ewald-boundary")};
  if (const Record* line = keywords.find("external-field")) {
    if (line->size() > 3) throw line->error_at(3, "expected three numbers");
    outer_field.applied =
        Vec3d{line->real(0), line->real(1), line->real(2)} / units::megavolts_per_cm;
    outer_field.frequency = keywords.real("exfld-freq") / 1000;
    outer_field.wraps_ions = cell.box().has_value();
  }
  if (!outer_field.vacuum && outer_field.applied == Vec3d{}) return {};
  return outer_field;
}

}  // namespace polmd
