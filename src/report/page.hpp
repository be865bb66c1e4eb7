#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/chart.hpp"

namespace polmd {

/// An HTML page that needs no other file and no script. All that it is given is plain text.
class Page {
 public:
  struct Headline {
    std::string label, value, unit;
  };
  using Row = std::vector<std::string>;

  /// The kind is such as "Molecular dynamics".
  Page(std::string_view kind, std::string_view title);

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// Something that the reader must not miss.
  void notice(std::string_view text);
  void headlines(const std::vector<Headline>& figures);
  /// The first column names the rows, and the others hold numbers.
  void table(const Row& head, const std::vector<Row>& rows);
  /// Charts that follow each other stand side by side, where there is room.
  void chart(const Chart& chart);
  void matrix(const std::string& title, const std::vector<std::vector<double>>& rows);

  std::string html() const;

 private:
  std::string title_, body_;
};

}  // namespace polmd
