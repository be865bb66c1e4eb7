// The value of a line, read and checked as the keyword table describes it.
#pragma once

#include <cstdint>

#include "model/keyword_index.hpp"
#include "model/record.hpp"

namespace polmd {

double real_value(const Record& record);
std::int64_t integer_value(const Record& record);
Choice choice_value(const Record& record);

/// Throws an `InputError` if the line does not hold what its keyword takes.
void check_value(const Record& record);

}  // namespace polmd
