#include "report/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace polmd {

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char character : text) {
    if (std::string_view("&<>\"'").find(character) != std::string_view::npos) {
      markup += fmt::format("&#{};", static_cast<int>(character));
    } else {
      markup += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
    }
  }
  return markup;
}

std::string decimal_text(double value, int decimals) {
  if (!std::isfinite(value)) return "–";
  const double size = std::abs(value);
  const std::string digits =
      size < 1e10 ? fmt::format("{:.{}f}", size, decimals) : fmt::format("{:.3g}", size);
  const bool is_zero = digits.find_first_not_of("0.") == std::string::npos;
  return value < 0 && !is_zero ? "−" + digits : digits;
}

int decimals_for(double quantity, int otherwise) {
  if (!std::isnormal(quantity)) return otherwise;
  return std::clamp(1 - static_cast<int>(std::floor(std::log10(std::abs(quantity)))), 0, 8);
}

std::string estimate_text(const Estimate& estimate, int decimals_otherwise) {
  const int decimals = decimals_for(estimate.error, decimals_otherwise);
  std::string text = decimal_text(estimate.value, decimals);
  if (std::isnormal(estimate.error)) text += " ± " + decimal_text(estimate.error, decimals);
  return text;
}

}  // namespace polmd
