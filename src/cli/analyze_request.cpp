#include "cli/analyze_request.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>

#include "cli/result.hpp"
#include "io/numbers.hpp"

namespace polmd::cli {
namespace {

constexpr std::string_view known_letters = "GPEALDMVC";

std::string line_of_input() {
  std::string line;
  std::getline(std::cin, line);
  return line;
}

}  // namespace

AnalyzeRequest::AnalyzeRequest(const Arguments& arguments) {
  take(arguments.answers);
  if (arguments.answers.empty() && isatty(STDIN_FILENO) == 0) {
    take({line_of_input()});
    if (wants("APC")) take({line_of_input()});
  }
  if (letters_.empty()) letters_ = "E";
}

void AnalyzeRequest::take(const std::vector<std::string>& answers) {
  for (std::string answer : answers) {
    std::ranges::transform(answer, answer.begin(), [](unsigned char c) {
      return static_cast<char>(c == ',' ? ' ' : std::toupper(c));
    });
    const bool is_first = letters_.empty();
    for (const Token& word : words({nullptr, answer})) {
      if (const auto number = parse_int(word.text); number && !letters_.empty()) {
        numbers_.push_back(*number);
      } else if (word.text == "ALL" && !letters_.empty()) {
        numbers_.clear();
      } else if (word.text.find_first_not_of(known_letters) == std::string_view::npos) {
        letters_.append(word.text);
      } else if (is_first) {
        throw UsageError(
            fmt::format("there is no analysis {}; choose from G, P, E, A, L, D, M, V and C",
                        word.text[word.text.find_first_not_of(known_letters)]));
      } else {
        warn(fmt::format("the surplus argument {} is ignored", word.text));
      }
    }
  }
}

std::vector<bool> AnalyzeRequest::chosen_atoms(int atom_count) const {
  std::vector<bool> chosen(atom_count, numbers_.empty() || numbers_.front() == 0);
  if (!wants("APC")) return chosen;
  for (std::size_t i = 0; i < numbers_.size() && numbers_[i] != 0; ++i) {
    const std::int64_t first = std::abs(numbers_[i]);
    if (numbers_[i] < 0) ++i;
    if (i == numbers_.size()) {
      throw UsageError(fmt::format("the range of atoms from {} has no end", first));
    }
    const std::int64_t last = std::abs(numbers_[i]);
    if (last < first || last > atom_count) {
      throw UsageError(fmt::format("the system has atoms 1 to {}, not {}{}", atom_count, first,
                                   last == first ? "" : fmt::format(" to {}", last)));
    }
    std::fill(chosen.begin() + first - 1, chosen.begin() + last, true);
  }
  return chosen;
}

}  // namespace polmd::cli
