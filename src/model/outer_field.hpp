#pragma once

#include <optional>

#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// From EXTERNAL-FIELD and EWALD-BOUNDARY. Empty if there is no uniform field.
std::optional<OuterField> outer_field_of(const Keywords& keywords, const Cell& cell);

}  // namespace polmd
