// Text and numbers as they stand in a page.
#pragma once

#include <string>
#include <string_view>

#include "statistics/estimate.hpp"

namespace polmd {

/// Markup that shows the text as it is, in an element or in a quoted attribute.
std::string escaped(std::string_view text);

/// With a true minus sign, and an exponent if it would be very long. A dash if it is not finite.
std::string decimal_text(double value, int decimals);

/// The decimals that show two digits of a quantity; `otherwise` if it is zero or not finite.
int decimals_for(double quantity, int otherwise);

/// "−5.26 ± 0.16", to two digits of the error. An error that is zero or unknown is left out.
std::string estimate_text(const Estimate& estimate, int decimals_otherwise = 2);

}  // namespace polmd
