#pragma once

#include <string>

namespace polmd {

/// The manual's page of keywords, doc/keywords.md.
std::string keyword_manual();

}  // namespace polmd
