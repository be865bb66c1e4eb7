#pragma once

#include <string>

#include "model/keyword_table.hpp"

namespace polmd {

/// When and why the engine refuses a keyword.
std::string refusal_text(const Keyword& keyword);

/// The manual's page of keywords, doc/keywords.md.
std::string keyword_manual();

}  // namespace polmd
