#include "io/snap_files.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "physics/snap.hpp"

namespace polmd {
namespace {

/// The lines of a file that hold more than a comment.
class SnapLines {
 public:
  explicit SnapLines(const Source& source)
      : rest_{&source, source.text}, last_{&source, rest_.text.substr(0, 0)} {}

  /// The words of the next line; none at the end of the file.
  std::vector<Token> next() {
    while (!rest_.text.empty()) {
      Token line = take_line(rest_);
      line.text = line.text.substr(0, line.text.find('#'));
      if (std::vector<Token> found = words(line); !found.empty()) {
        last_ = found.back();
        return found;
      }
    }
    return {};
  }

  std::vector<Token> expect(std::size_t count, std::string_view what) {
    std::vector<Token> found = next();
    if (found.empty()) throw InputError(end(), fmt::format("the file ends before {}", what));
    if (found.size() == count) return found;
    throw InputError(found.front().through(found.back()), fmt::format("expected {}", what));
  }

  /// Just after the last word that was read.
  Token end() const { return last_.end(); }

 private:
  Token rest_, last_;
};

double to_positive(const Token& token) {
  const double number = to_real(token);
  if (number <= 0) throw InputError(token, "expected a positive number");
  return number;
}

bool to_flag(const Token& token) {
  const int number = to_int(token, "0 or 1");
  if (number != 0 && number != 1) throw InputError(token, "expected 0 or 1");
  return number == 1;
}

int to_top_level(const Token& token) {
  const int level = to_int(token);
  if (level >= 0 && level <= highest_snap_level) return level;
  throw InputError(token, fmt::format("twojmax must be from 0 to {}", highest_snap_level));
}

void apply_snap_setting(const std::vector<Token>& line, SnapSettings& settings) {
  const std::string name = lower_case(line.front().text);
  const auto value = [&] {
    if (line.size() == 2) return line.back();
    throw InputError(line.front().through(line.back()), fmt::format("{} takes one value", name));
  };
  if (name == "rcutfac") {
    settings.cutoff_scale = to_positive(value());
  } else if (name == "twojmax") {
    settings.top = to_top_level(value());
  } else if (name == "rfac0") {
    settings.angle_range = to_positive(value());
    if (settings.angle_range > 1) throw InputError(value(), "rfac0 cannot exceed 1");
  } else if (name == "rmin0") {
    settings.inner = to_real(value());
  } else if (name == "switchflag") {
    settings.fades = to_flag(value());
  } else if (name == "bzeroflag") {
    settings.shifted = to_flag(value());
  } else if (name == "quadraticflag") {
    settings.quadratic = to_flag(value());
  } else if (name == "chemflag" || name == "bnormflag" || name == "wselfallflag" ||
             name == "switchinnerflag") {
    if (!to_flag(value())) return;
    throw InputError(line.front(), fmt::format("this engine lacks SNAP models with {}", name));
  } else if (name != "chunksize" && name != "parallelthresh") {
    throw InputError(line.front(), fmt::format("unknown SNAP setting \"{}\"", line.front().text),
                     "snap-model takes the .snapcoeff file first and the .snapparam file second");
  }
}

int coefficients_for(const SnapSettings& settings) {
  const auto count = static_cast<int>(bispectrum_components(settings.top).size());
  return 1 + count + (settings.quadratic ? count * (count + 1) / 2 : 0);
}

}  // namespace

std::vector<std::array<int, 3>> bispectrum_components(int top) {
  std::vector<std::array<int, 3>> components;
  for (int n1 = 0; n1 <= top; ++n1) {
    for (int n2 = 0; n2 <= n1; ++n2) {
      for (int n = n1 + n2 % 2; n <= std::min(top, n1 + n2); n += 2) {
        components.push_back({n1, n2, n});
      }
    }
  }
  return components;
}

SnapSettings read_snap_settings(const Source& source) {
  SnapSettings settings{.top = -1};
  SnapLines lines(source);
  for (auto line = lines.next(); !line.empty(); line = lines.next()) {
    apply_snap_setting(line, settings);
  }
  if (settings.cutoff_scale == 0) throw InputError(lines.end(), "no line sets rcutfac");
  if (settings.top < 0) throw InputError(lines.end(), "no line sets twojmax");
  return settings;
}

std::vector<SnapBlock> read_snap_blocks(const Source& source, const SnapSettings& settings) {
  SnapLines lines(source);
  const auto counts = lines.expect(2, "the numbers of elements and of coefficients");
  const int element_count = to_int(counts[0]);
  if (element_count < 1) throw InputError(counts[0], "expected at least one element");
  const int length = coefficients_for(settings);
  if (to_int(counts[1]) != length) {
    throw InputError(counts[1],
                     fmt::format("a {} model with twojmax {} has {} coefficients for each element",
                                 settings.quadratic ? "quadratic" : "linear", settings.top, length),
                     "does the .snapparam file belong to this one?");
  }

  std::vector<SnapBlock> blocks;
  while (std::ssize(blocks) < element_count) {
    const auto head = lines.expect(3, "an element's symbol, radius and weight");
    SnapBlock block{std::string(head[0].text), to_positive(head[1]), to_real(head[2]), {}};
    if (std::ranges::count(blocks, block.symbol, &SnapBlock::symbol) > 0) {
      throw InputError(head[0], fmt::format("{} has a block already", block.symbol));
    }
    if (2 * block.radius * settings.cutoff_scale <= settings.inner) {
      throw InputError(head[1], "the cutoff of this element does not reach beyond rmin0");
    }
    for (int number = 1; number <= length; ++number) {
      const auto what =
          fmt::format("coefficient {} of the {} for {}", number, length, block.symbol);
      block.coefficients.push_back(to_real(lines.expect(1, what).front()));
    }
    blocks.push_back(std::move(block));
  }
  if (const auto extra = lines.next(); !extra.empty()) {
    throw InputError(extra.front(), "the file holds more than its first line announces");
  }
  return blocks;
}

}  // namespace polmd
