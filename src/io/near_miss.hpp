#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace polmd {

/// The known word that is one slip away, or two if the word is long. Case and punctuation do not
/// count.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known);

}  // namespace polmd
